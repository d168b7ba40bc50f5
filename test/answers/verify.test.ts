// `verify` in bulk, and with proofs. None of it needs a server.
import { afterAll, expect, it } from "vitest";
import { corridor, NO_PLAYER } from "../reports/fixtures.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

const levels = scratch.file("levels.sok", `${corridor(1)}Solution\nR\n\n${corridor(2)}Solution\nRRR\n\n${NO_PLAYER}`);
const ATTEMPTS = "position,solution\n2,RR\n1,uR\n2,RRR\n2,Rr\n2,R?\n2,R\n9,R\n";

it("grades every row in order, and sums up by reason", async () => {
  const { status, stdout, stderr } = await solveyard(["verify", levels, "--answers", "-", "--json"], {
    input: ATTEMPTS,
  });
  expect(
    jsonLines(stdout).map(({ position, valid, reason, failedAt, pushes }) => [
      position,
      valid,
      reason,
      failedAt,
      pushes,
    ]),
  ).toEqual([
    [2, true, null, null, 2],
    [1, false, "wall", 1, 0],
    [2, false, "blocked", 3, 2],
    [2, false, "case", 2, 1],
    [2, false, "syntax", 2, 1],
    [2, false, "unfinished", null, 1],
    [null, false, "no-puzzle", null, null],
  ]);
  expect(stderr).toMatch(/^7 answers: 1 valid, 6 not valid; 1 of 2 puzzles solved\n( {2}[\w-]+ +1\n){6}$/);
  expect(status).toBe(1);
});

it("grades leniently on request", async () => {
  const { stdout } = await solveyard(["verify", levels, "--answers", "-", "--lenient"], { input: ATTEMPTS });
  expect(stdout).toContain("7 answers: 4 valid, 3 not valid; 2 of 2 puzzles solved");
  const one = await solveyard(["verify", levels, "--solution", "URR", "--lenient", "--json"]);
  expect([one.status, JSON.parse(one.stdout)]).toMatchObject([0, { valid: true, moves: 1, played: "R", skipped: 1 }]);
});

it("grades the stored solutions when it is given no answer", async () => {
  const all = await solveyard(["verify", levels, "--json"]);
  expect(jsonLines(all.stdout)).toMatchObject([
    { position: 1, valid: true },
    { position: 2, reason: "blocked" },
  ]);
  expect([all.status, (await solveyard(["verify", levels, "--index", "1"])).status]).toEqual([1, 0]);
  expect(await solveyard(["verify", "-"], { input: corridor(1) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--solution"),
  });
});

it("checks a proof", async () => {
  const formula = scratch.file("f.cnf", "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n");
  const statusOf = async (file, input) => (await solveyard(["verify", file, "--proof", "-"], { input })).status;
  expect([await statusOf(formula, "1 0\n0\n"), await statusOf(formula, "0\n"), await statusOf(levels, "0\n")]).toEqual([
    0, 1, 2,
  ]);
});
