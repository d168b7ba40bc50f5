import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkSolution } from "./check.ts";
import { klotski } from "./index.ts";
import { boardOf } from "./testing/boards.ts";
import { klotskiPositions, klotskiView } from "./view.ts";

const WALLED = "#####\n#*a.#\n# - #\n#####\n";
const NEARLY_OUT = "BCDE\nBCDE\nFAAG\nFAAG\nHI.J\n";
const check = (text, solution) => klotski.check(boardOf(text), solution, {});

describe("the checker", () => {
  it.each([
    ["1,1:DRRU", 1, 4],
    ["1,1:D 2,1:RR\n2,3:u ", 3, 4],
    ["1,2:RD 1,1:RR", 2, 4],
  ])("counts the moves and steps of %j", (solution, moves, steps) => {
    expect(check(WALLED, solution)).toEqual({ valid: true, message: null, moves, steps });
  });

  it.each([
    [WALLED, "", "every move is legal, but the target does not end on the goal"],
    [WALLED, "1,1:DRRUD", "every move is legal, but the target does not end on the goal"],
    [WALLED, "1,1:RR", "move 1 (1,1:RR) runs into the piece that covers 1,2, in step 1"],
    [WALLED, "1,1:D 2,1:RD", "move 2 (2,1:RD) runs into the wall at 3,2, in step 2"],
    [WALLED, "1,2:D", "move 1 (1,2:D) enters the gate at 2,2, which only the target may, in step 1"],
    [WALLED, "2,1:R", "move 1 (2,1:R) starts where there is no piece"],
    [WALLED, "0,6:D", "move 1 (0,6:D) starts off the board"],
    [WALLED, "1,1:", "move 1 (1,1:) is not row,column:path, such as 3,1:DR"],
    [NEARLY_OUT, "4,3:R", "move 1 (4,3:R) leaves the board, in step 1"],
    [NEARLY_OUT, "3,2:D", "move 1 (3,2:D) must name its piece's first cell, 2,1"],
    [NEARLY_OUT, "2,1:D", "move 1 (2,1:D) runs into the piece that covers 4,1, in step 1"],
  ])("says where an answer fails: %j %j", (text, solution, message) => {
    expect(check(text, solution)).toMatchObject({ valid: false, message });
  });

  it.each([
    ["1,1:D", "unfinished", undefined],
    ["1,1:RR", "blocked", 1],
    ["1,1:D 2,1:RD", "wall", 2],
    ["2,1:R", "no-piece", 1],
    ["1,1:D down", "syntax", 2],
  ])("gives %j the reason %s", (solution, reason, failedAt) => {
    const verdict = check(WALLED, solution);
    expect([verdict.reason, verdict.failedAt]).toEqual([reason, failedAt]);
  });

  it("leniently skips what cannot be played, and stops once solved", () => {
    const leniently = (solution) => checkSolution(boardOf(WALLED), solution, {}, { lenient: true });
    expect(leniently("1,1:RR 2,1:R 1,1:drru 1,3:D")).toMatchObject({ valid: true, moves: 1, played: "1,1:DRRU" });
    expect(leniently("1,1:RR 1,1:D down")).toMatchObject({ reason: "syntax", failedAt: 3, played: "1,1:D" });
  });

  it("gives a reason for any text that it rejects", () => {
    const answers = fc.string({ unit: fc.constantFrom(..."0123,:UDLR -é", "1,1:", " 1,2:") });
    const property = fc.property(answers, (solution) => {
      const { valid, message } = check(WALLED, solution);
      expect(valid).toBe(message === null);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("pictures", () => {
  it("draws where a solution leads", () => {
    expect(klotski.draw(boardOf(WALLED), "1,2:RD 1,1:RR")).toBe("#####\n#  *#\n# -a#\n#####");
  });

  it("replays as far as the moves are legal", () => {
    const positions = klotskiPositions(WALLED, "1,2:RD 1,1:U 1,1:R");
    expect(positions.map(({ steps }) => steps)).toEqual([0, 2]);
    expect(positions[1].offsets[1]).toEqual({ row: 1, column: 1 });
  });

  it("gives the pieces of a 4×5 board their names", () => {
    const { pieces } = klotskiView("BAAC\nBAAC\nDEEF\nDGHF\nI..J\n");
    expect(pieces.map(({ name }) => name).join(" ")).toBe("张飞 曹操 马超 黄忠 关羽 赵云 卒 卒 卒 卒");
  });
});
