// Experiments over commits, and the manual's recipes, which are run from the manual's own text.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commitFiles } from "../../packages/runner/src/external/testing/repository.ts";
import { solveyard } from "../support/command.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { blocksOf, expectFirstExampleToWork, shell } from "../support/manual.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
const MINE = {
  ...{ name: "mine", kind: "sokoban", version: "1", command: ["./solver"], explored: "^states (\\d+)" },
  answer: { format: "text", solution: "^solution (.*)$", gaveUp: "^tired" },
};
const declare = (solver) => JSON.stringify({ solvers: [solver] });
const saying = (words) => ({ Makefile: `all:\n\tprintf '#!/bin/sh\\necho ${words}\\n' > solver; chmod +x solver\n` });
const [GOOD, BAD, BROKEN] = [saying("solution R"), saying("tired"), { Makefile: "all:\n\tfalse\n" }];
const home = scratch.folder({
  "levels/one.xsb": ONE_PUSH,
  "solvers.json": declare({ ...MINE, source: { git: "mine", build: ["make"] } }),
});
const repository = join(home, "mine");
let commits: string[];
let platform: Platform;

beforeAll(async () => {
  mkdirSync(repository);
  commits = [GOOD, BROKEN, GOOD, BAD, BAD].map((files, at) => commitFiles(repository, { ...files, step: `${at}` }));
  execFileSync("git", ["tag", "v1.0", commits[0]], { cwd: repository });
  platform = await startPlatform(scratch, { flags: ["--no-demo", "--solvers", join(home, "solvers.json")] });
});
afterAll(() => scratch.close());

test("a range is one experiment, whose report names the commit that did it", async () => {
  const flags = ["--solver", "mine", "--revision", "v1.0..main", "--wait"];
  const { stdout, stderr } = await platform.command(["submit", join(home, "levels"), ...flags]);
  expect(stdout).toContain(`The first change is at ${commits[3].slice(0, 12)}`);
  expect(stderr).toContain('the pattern for "explored" matched nothing');
  const { rows, history } = await platform.api.get("/report?experiment=1");
  expect(rows.map(({ solverVersion }) => solverVersion.slice(2, 14))).toEqual(commits.map((one) => one.slice(0, 12)));
  expect(history[0].firstChange).toMatchObject({ commit: commits[3], subject: "Change the solver", verdict: "worse" });
  expect(history[0].commits[1].untested).toBe("not built");
  const unknown = await platform.command(["submit", "--collection", "1", ...flags, "--revision", "nightly"]);
  expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining('no revision "nightly"') });
});

test("the manual's example of a range works", () =>
  expectFirstExampleToWork(scratch, "revisions", { cwd: home, env: { SOLVEYARD_URL: platform.url } }));

test("solve keeps logs, warns of uncommitted changes, and tells a failed build from a wrong call", async () => {
  const solve = (...flags) =>
    solveyard(["solve", "levels", "--solvers", "solvers.json", "--solver", "mine", ...flags], { cwd: home });
  writeFileSync(join(repository, "step"), "changed");
  const { stderr } = await solve("--logs", "logs");
  writeFileSync(join(repository, "step"), "4");
  expect(stderr).toMatch(/uncommitted changes.*matched nothing/s);
  expect(readFileSync(join(home, "logs/1.log"), "utf8")).toBe("tired\n");
  const endings = await Promise.all([commits[1], "nightly", "v1.0..main"].map((one) => solve("--revision", one)));
  expect(endings.map(({ status }) => status)).toEqual([125, 2, 2]);
});

test("the manual's bisect recipe finds that commit too", async () => {
  const [script, search] = blocksOf("revisions", "sh", "With git bisect");
  writeFileSync(join(home, "bisect.sh"), script);
  const { output } = await shell(scratch, `${search}git bisect reset`, { cwd: repository });
  expect(output).toContain(`${commits[3]} is the first bad commit`);
});

test("the manual's nightly job passes a sound night, and fails a regression", async () => {
  const [job] = blocksOf("revisions", "sh", "A nightly job");
  cpSync(join(home, "levels"), join(repository, "levels"), { recursive: true });
  const first = "solveyard submit levels/ --name nightly --solver mine --repeats 3 --wait --json | jq -r .id";
  const place = { cwd: repository, env: { SOLVEYARD_URL: platform.url } };
  const sound = await shell(scratch, `git checkout v1.0; solveyard baseline "$(${first})"\n${job}`, place);
  expect(sound.status, sound.output).toBe(0);
  expect((await shell(scratch, `git checkout main\n${job}`, place)).status).toBe(1);
  expect(readFileSync(join(repository, "report.md"), "utf8")).toMatch(/worse/i);
});

test.each([
  ["fails a regression", GOOD, BAD, 1, /worse/i],
  ["passes its repair", BAD, GOOD, 0, /better/i],
])("the manual's pull-request job %s", async (_, base, head, status, verdict) => {
  const [job] = blocksOf("revisions", "yaml", "A job for a pull request");
  const steps = [...job.matchAll(/run: \|\n((?: {10}.*\n)+)/g)].map(([, script]) => script);
  const folder = scratch.folder({
    ...{ "base/Makefile": base.Makefile, "base/solvers.json": declare(MINE) },
    ...{ "head/Makefile": head.Makefile, "head/solvers.json": declare(MINE), "head/levels/one.xsb": ONE_PUSH },
    ...{ "head/package.json": "{}", "head/package-lock.json": '{"lockfileVersion":3,"packages":{}}' },
  });
  const env = { GITHUB_PATH: "path", GITHUB_STEP_SUMMARY: "summary.md", npm_config_offline: "true", HOME: folder };
  const ending = await shell(scratch, steps.join(""), { cwd: folder, env });
  expect(ending.status, ending.output).toBe(status);
  expect(readFileSync(join(folder, "summary.md"), "utf8")).toMatch(verdict);
});
