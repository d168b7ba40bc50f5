import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { isRange, isRevision } from "@solveyard/contracts";
import { expect, it, onTestFinished } from "vitest";
import { Builds, loadExternalSolvers } from "./index.ts";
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
    repository,
    git: (...args) => execFileSync("git", args, { cwd: repository, stdio: "pipe" }),
    list: async (...revisions) => (await builds.mirrorOf(source).listCommits(revisions)).map(({ commit }) => commit),
    commit: (script) => commitFiles(repository, { "build.sh": script }),
    build: async (revision) => builds.build(solver, source, await builds.mirrorOf(source).findCommit(revision)),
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

const scriptOf = ({ command }) => readFileSync(command[1], "utf8");

it("follows HEAD to another branch, and to a commit that is on none", async () => {
  const { commit, build, git } = setUp();
  commit("echo one > solver.sh");
  await build("HEAD");
  for (const how of ["-bother", "--detach"]) {
    git("checkout", how);
    const latest = commit(`echo ${how} > solver.sh`);
    expect((await build("HEAD")).commit).toBe(latest);
  }
});

it("builds again when a file of the build, or every temporary file, has been cleared away", async () => {
  const { commit, build, timesBuilt } = setUp();
  commit("echo one > solver.sh");
  rmSync((await build("main")).command[1]);
  rmSync(dirname(dirname((await build("main")).command[1])), { recursive: true });
  expect([scriptOf(await build("main")), timesBuilt()]).toEqual(["one\n", 3]);
});

it("checks out submodules, from a repository that another user owns", async () => {
  const { commit, build, git, repository } = setUp();
  const part = scratchFolder();
  commitFiles(part, { "part.sh": "part\n" });
  commit("true");
  git("-c", "protocol.file.allow=always", "submodule", "add", part, "part");
  commit("cp part/part.sh solver.sh");
  // Only root can give files away.
  if (process.getuid?.() === 0) execFileSync("chown", ["-R", "54321", repository, part]);
  expect(scriptOf(await build("main"))).toBe("part\n");
});

it("lists commits in the order of the history, and a range with the commit that it starts from", async () => {
  const { commit, list } = setUp();
  const commits = [1, 2, 3, 4].map((number) => commit(`echo ${number}`));
  expect(await list("main~2..main")).toEqual(commits.slice(1));
  expect(await list("main", "main~3", "HEAD", "main~1")).toEqual([commits[0], commits[2], commits[3]]);
  await expect(list("main..main~2")).rejects.toThrow("has no commit");
  await expect(list("main", "--all")).rejects.toThrow("is not a revision");
  expect(["a...b", "a..", "a..--all", "a..b..c"].filter(isRange)).toEqual([]);
});

it("takes nothing but a branch, a tag or a commit as a revision", () => {
  expect(["main", "v1.2", "feature/fast-hash", "HEAD~2", "a1b2c3d^"].filter((text) => !isRevision(text))).toEqual([]);
  expect(["", "--help", "main:file", "a..b", "../other", "/tmp/x", "main; ls", "@{1}"].filter(isRevision)).toEqual([]);
});
