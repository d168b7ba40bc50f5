import { expect, test } from "vitest";
import { jsonLines, solveyard } from "../support/command.ts";
import { CORNERED, fileOf, ONE_PUSH } from "../support/levels.ts";

const solve = (input: string, ...flags: string[]) =>
  solveyard(["solve", "-", "--jobs", "1", "--json", ...flags], { input });

test("--only solves those positions, and refuses one that the input lacks before it solves any", async () => {
  const levels = fileOf(ONE_PUSH, CORNERED, ONE_PUSH, ONE_PUSH);
  expect(jsonLines((await solve(levels, "--only", "4,1-2", "--with-puzzle")).stdout)).toMatchObject([
    { position: 1, status: "solved" },
    { position: 2, status: "unsolvable", puzzle: expect.stringContaining(CORNERED.trim()) },
    { position: 4, status: "solved" },
  ]);
  expect(await solve(levels, "--only", "1,5")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("there is no position 5"),
  });
});

test("optimize starts from the best right solution that the file stores", async () => {
  const stored = ["durRdu", "rrr", "durR"].map((solution) => `Solution\n${solution}\n`).join("\n");
  const { stdout } = await solve(`######\n#@ $.#\n#    #\n######\n\n${stored}`, "--solver", "optimize");
  expect(jsonLines(stdout)).toMatchObject([{ solution: "rR", stats: { startMoves: 4, startPushes: 1 } }]);
});
