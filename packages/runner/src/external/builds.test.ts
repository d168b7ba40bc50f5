import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { expect, it, onTestFinished } from "vitest";
import { Builds, isRevision, loadExternalSolvers } from "./index.ts";
import { scratchFolder, writeConfig } from "./testing/configs.ts";
import { commitFiles } from "./testing/repository.ts";

function setUp() {
  const [repository, tally] = [scratchFolder(), join(scratchFolder(), "builds")];
  const source = { git: repository, build: ["sh", "-c", `echo built >> ${tally}; sh build.sh`] };
  const [solver] = loadExternalSolvers(BUILT_IN, writeConfig([{ command: ["sh", "./solver.sh"], source }]));
  const builds = new Builds();
  onTestFinished(() => builds.close());
  return {
    builds,
    commit: (script) => commitFiles(repository, { "build.sh": script }),
    build: async (revision) => builds.build(solver, source, await builds.findCommit(source, revision)),
    timesBuilt: () => readFileSync(tally, "utf8").split("\n").length - 1,
  };
}

it("builds each commit once, follows a branch that moves, and leaves nothing behind", async () => {
  const { builds, commit, build, timesBuilt } = setUp();
  const first = commit("echo one > solver.sh");
  const [one, again] = await Promise.all([build("main"), build(first.slice(0, 8))]);
  expect(again).toEqual(one);
  expect(one.version).toMatch(new RegExp(`^1\\+${first.slice(0, 12)}\\.`));
  commit("echo two > solver.sh");
  const two = await build("main");
  expect([one, two].map(({ command }) => readFileSync(command[1], "utf8"))).toEqual(["one\n", "two\n"]);
  expect(await build("HEAD~1")).toEqual(one);
  expect(timesBuilt()).toBe(2);
  await builds.close();
  expect(existsSync(one.command[1])).toBe(false);
});

it("fails with the build's log, and names a revision that does not exist", async () => {
  const { commit, build } = setUp();
  const broken = commit("echo compiling; echo 'main.c:3: oops' >&2; exit 2");
  await expect(build("main")).rejects.toMatchObject({
    message: `the build of commit ${broken} failed`,
    log: "compiling\n[standard error]\nmain.c:3: oops\n",
  });
  await expect(build("nightly")).rejects.toThrow('the repository has no revision "nightly"');
});

it("takes nothing but a branch, a tag or a commit as a revision", () => {
  expect(["main", "v1.2", "feature/fast-hash", "HEAD~2", "a1b2c3d^"].filter((text) => !isRevision(text))).toEqual([]);
  expect(["", "--help", "main:file", "a..b", "../other", "/tmp/x", "main; ls", "@{1}"].filter(isRevision)).toEqual([]);
});
