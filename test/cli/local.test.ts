import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { CORNERED, ENDLESS, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { freePort } from "../support/wait.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const cwd = scratch.folder({
  "good.xsb": ONE_PUSH,
  "mixed.xsb": fileOf(ONE_PUSH, NO_PLAYER, CORNERED),
  "hall.xsb": ENDLESS,
  empty: "",
});
const call = (line, input = "") => solveyard(line.split(" "), { cwd, input });

test("check reports each puzzle, and fails on an invalid one", async () => {
  const { status, stdout } = await call("check mixed.xsb --json");
  expect(status).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { file: "mixed.xsb", index: 1, kind: "sokoban", valid: true, message: null, warnings: [], facts: { boxes: 1 } },
    { index: 2, valid: false, hash: null, message: expect.stringContaining("line 5") },
    { index: 3, valid: true },
  ]);
  expect((await call("check good.xsb")).status).toBe(0);
});

test("check draws a board as it was read, and counts those that look alike", async () => {
  const { stdout } = await call(
    "check - --draw --symbols wall=X",
    "XXXXXXX\nXX@$.XX\nXXXXXXX\n\nXXXXX\nX.$@X\nXXXXX\n",
  );
  expect(stdout).toContain(`\n${ONE_PUSH}\n`);
  expect(stdout).toContain("the same shape as puzzle 1");
  expect(stdout).toContain("0 duplicates, 1 look-alike");
});

test("solve does its job whatever the outcomes, from standard input too", async () => {
  const { status, stdout } = await call("solve - --json", gzipSync(fileOf(ONE_PUSH, NO_PLAYER, CORNERED)));
  expect([status, ...jsonLines(stdout).map((result) => result.status)]).toEqual([0, "solved", "invalid", "unsolvable"]);
});

test("solve draws the board and sums up", async () => {
  const { stdout } = await call("solve good.xsb --draw");
  expect(stdout).toMatch(/#@\$\.#[\s\S]*solved[\s\S]*# @\*#[\s\S]*1 result by auto/);
});

test.each([
  ["--time-limit 50ms", "time"],
  ["--memory-limit 1MB", "memory"],
  ["--state-limit 1e3", "states"],
])("%s costs the one puzzle that passes it", async (flag, limit) => {
  const { stdout } = await call(`solve - --solver bfs --json ${flag}`, fileOf(ENDLESS, ONE_PUSH));
  expect(jsonLines(stdout)).toMatchObject([{ status: "gave-up", limit }, { status: "solved" }]);
});

test("a seed decides a search, in every repeat", async () => {
  const solutions = async (seed) => {
    const { stdout } = await call(`solve - --solver min-conflicts --repeats 2 --seed ${seed} --json`, "40");
    return jsonLines(stdout).map(({ solution }) => solution);
  };
  const [first, second] = [await solutions(1), await solutions(2)];
  expect(first[1]).toBe(first[0]);
  expect(second[0]).not.toBe(first[0]);
});

test("verify accepts a solution, and says where another fails", async () => {
  const right = await call("verify good.xsb --index 1 --solution R --json");
  expect([right.status, JSON.parse(right.stdout)]).toMatchObject([0, { valid: true, moves: 1, pushes: 1 }]);
  const wrong = await call("verify good.xsb --index 1 --solution Rlu --json");
  const verdict = { valid: false, message: expect.stringMatching(/3.*wall/) };
  expect([wrong.status, JSON.parse(wrong.stdout)]).toMatchObject([1, verdict]);
});

test.each([
  ["solve missing.xsb", "cannot read missing.xsb"],
  ["solve empty", "found no puzzle in empty"],
  ["check good.xsb empty", "found no puzzle in empty"],
  ["solve good.xsb --solver magic", "the solvers: auto"],
  ["solve good.xsb --option depth=3", `unknown option "depth"`],
  ["solve good.xsb --time-limit soon", "500ms, 10s or 2m"],
  ["solve good.xsb --time-limit 25h", "up to a day"],
  ["solve good.xsb --jobs 0", "from 1"],
  ["verify good.xsb --index 2 --solution R", "holds 1 puzzle"],
  ["encode hall.xsb --horizon 10000", "try a shorter horizon"],
  ["worker", "set DATABASE_URL"],
  ["frobnicate", "unknown command"],
])("`%s` is a wrong call", async (line, cause) => {
  expect(await call(line)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("a client with no server says how to get one", async () => {
  const ending = await call(`runs --url 127.0.0.1:${await freePort()}`);
  expect(ending).toMatchObject({ status: 2, stderr: expect.stringContaining("solveyard up") });
});
