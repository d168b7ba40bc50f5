import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkSolution } from "./check.ts";
import { sokoban } from "./index.ts";
import { plainSearch } from "./testing/plain-search.ts";
import { randomLevel } from "./testing/random-level.ts";
import { levelOf } from "./testing/reading.ts";

const LEVEL = levelOf("########\n#      #\n#@$$  .#\n#  .   #\n########");
const ROOM = levelOf("########\n#      #\n#@ $  .#\n########");

describe("the checker", () => {
  it.each(["rRRR", "rrrr", "r3R", "r 3\nR", "r(R)2(R)", "rR*RR", "0\n4r"])("accepts %j", (solution) => {
    expect(checkSolution(ROOM, solution, {})).toEqual({ valid: true, message: null, moves: 4, pushes: 3 });
  });

  it.each([{}, { lenient: true }])("plays long runs to their end under %j", (rules) => {
    expect(checkSolution(ROOM, "200000(ud)r3R", {}, rules)).toMatchObject({ valid: true, moves: 400_004 });
    expect(checkSolution(ROOM, "200000(ud)x", {}, rules)).toMatchObject({ reason: "syntax", failedAt: 400_001 });
  });

  it("reads all the run lengths, though the first move fails", () => {
    expect(checkSolution(ROOM, "49999999l", {})).toMatchObject({ reason: "wall", failedAt: 1 });
    expect(checkSolution(ROOM, "49999999l(", {}).message).toContain("never closed");
    expect(checkSolution(ROOM, "49999999l2l", {}).message).toContain("longer than the limit");
  });

  it("writes the moves plainly on request", () => {
    expect(checkSolution(ROOM, "4r u", {}, { withPlayed: true }).played).toBe("rRRRu");
  });

  it("counts the steps after the last push", () => {
    expect(checkSolution(ROOM, "rRRRul", {})).toMatchObject({ valid: true, moves: 6, pushes: 3 });
  });

  it.each([
    ["l", 'move 1 ("l", from row 3, column 2) walks into a wall'],
    ["R", 'move 1 ("R", from row 3, column 2) pushes a box into another box'],
    ["urDD", 'move 4 ("D", from row 3, column 3) pushes a box into a wall'],
    ["U", 'move 1 ("U", from row 3, column 2) is a capital, but pushes no box'],
    ["urdR", 'move 3 ("d", from row 2, column 3) pushes a box, so it must be a capital'],
    ["ux", 'move 2 ("x", from row 2, column 2) is not one of l, u, r and d'],
    ["", "after the last move, the box in row 3, column 3 is not on a goal"],
    ["urrD", "after the last move, the box in row 3, column 3 is not on a goal"],
    ["u2", "bad run lengths: a count has nothing to repeat"],
    ["9999(9999(9999(ud)))", "the solution is longer than the limit of 50000000 moves"],
  ])("rejects %j", (solution, message) => {
    expect(checkSolution(LEVEL, solution, {})).toMatchObject({ valid: false, message });
  });

  it.each([
    ["l", "wall", 1],
    ["R", "blocked", 1],
    ["urDD", "blocked", 4],
    ["U", "case", 1],
    ["urdR", "case", 3],
    ["2(ud)x", "syntax", 5],
    ["u2", "syntax", undefined],
    ["urrD", "unfinished", undefined],
  ])("gives %j the reason %s", (solution, reason, failedAt) => {
    const check = checkSolution(LEVEL, solution, {});
    expect([check.reason, check.failedAt]).toEqual([reason, failedAt]);
  });

  it("judges the last position, not an earlier one", () => {
    const level = levelOf("######\n#@$. #\n######");
    expect(["R", "RR"].map((solution) => checkSolution(level, solution, {}).valid)).toEqual([true, false]);
  });

  it("lets spare goals stay empty", () => {
    expect(checkSolution(levelOf("######\n#@$..#\n######"), "R", {}).valid).toBe(true);
  });

  it("demands a push only with circular=true", () => {
    const level = levelOf("#######\n#     #\n# @*  #\n#######");
    expect(checkSolution(level, "", {}).valid).toBe(true);
    expect(checkSolution(level, "ud", { circular: true }).message).toBe("circular=true demands at least one push");
    expect(checkSolution(level, "RurrdL", { circular: true }).valid).toBe(true);
  });

  it("accepts a shortest solution, and none with a move left out", () => {
    const solved = Array.from({ length: 60 }, (_, seed) => randomLevel(seed))
      .map((level) => ({ level, solution: plainSearch(level, "moves") }))
      .filter(({ solution }) => solution !== null);
    expect(solved.length).toBeGreaterThan(20);
    for (const { level, solution } of solved) {
      expect(checkSolution(level, solution, {})).toMatchObject({ valid: true, moves: solution.length });
      for (let at = 0; at < solution.length; at++) {
        expect(checkSolution(level, solution.slice(0, at) + solution.slice(at + 1), {}).valid).toBe(false);
      }
    }
  });

  it("judges any text, and leaves the level as it was", () => {
    const before = structuredClone(LEVEL);
    const judges = (text) => {
      const { valid, message } = checkSolution(LEVEL, text, {});
      expect(valid).toBe(message === null);
      expect(LEVEL).toEqual(before);
    };
    const texts = fc.string({ unit: fc.constantFrom(..."lurdlurdLURD()29 *[\0😀") });
    fc.assert(fc.property(texts, judges), { seed: 1, numRuns: 500 });
  });
});

describe("the lenient checker", () => {
  const leniently = (level, solution, options = {}) => checkSolution(level, solution, options, { lenient: true });

  it("takes either case, skips blocked moves and stops once solved", () => {
    expect(leniently(ROOM, "LDRrRr and so on")).toEqual({
      valid: true,
      message: null,
      moves: 4,
      pushes: 3,
      played: "rRRR",
      details: { skipped: 2 },
    });
  });

  it("counts skipped moves when it points at a letter that is no move", () => {
    expect(leniently(ROOM, "llr?")).toMatchObject({ valid: false, reason: "syntax", failedAt: 4, played: "r" });
  });

  it("plays on from a solved start only with circular=true", () => {
    const level = levelOf("#######\n#     #\n# @*  #\n#######");
    expect(leniently(level, "rurrdll")).toMatchObject({ valid: true, played: "" });
    expect(leniently(level, "rurrdll", { circular: true })).toMatchObject({ valid: true, played: "RurrdL" });
  });

  it("plays moves that the strict checker judges alike", () => {
    let solved = 0;
    const agrees = (text) => {
      const { valid, moves, pushes, played } = leniently(ROOM, text);
      expect(checkSolution(ROOM, played, {})).toMatchObject({ valid, moves, pushes });
      solved += Number(valid);
    };
    const texts = fc.string({ unit: fc.constantFrom(..."lurdLURDrR"), minLength: 20, maxLength: 40 });
    fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 300 });
    expect(solved).toBeGreaterThan(10);
  });
});

it("draws the start, and the position that a solution reaches", () => {
  expect(sokoban.draw(ROOM, null).split("\n")[2]).toBe("#@ $  .#");
  expect(sokoban.draw(ROOM, "rRRR").split("\n")[2]).toBe("#    @*#");
});

it("states a level's facts", () => {
  // 12 squares for the box, times 11 for the player.
  expect(sokoban.facts(ROOM)).toEqual({ width: 8, height: 4, floor: 12, boxes: 1, goals: 1, searchSpaceLog10: 2.12 });
});
