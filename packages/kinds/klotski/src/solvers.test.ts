import { readFileSync } from "node:fs";
import { attempt, Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { klotski } from "./index.ts";
import { MAX_LAYOUTS, searchClassic } from "./search/classic.ts";
import { searchGeneral } from "./search/general.ts";
import { boardOf, CLASSIC, randomClassic, randomWalled, readAll } from "./testing/boards.ts";
import { plainSearch } from "./testing/plain-search.ts";

const solve = (board, metric, limits = {}) =>
  attempt(
    klotski,
    klotski.solvers.find(({ name }) => name === `optimal-${metric}`),
    board,
    { limits },
  );
const context = () => ({ budget: new Budget(), options: {}, seed: 1, stats: {} });

const WALLED_CLASSIC = "######\n#a**b#\n#a**b#\n#cdde#\n#cfge#\n#h  i#\n##--##\n  ..\n  ..";
/** The piece in the exit can never move, so the search meets every layout of the 4×5 game. */
const PLUGGED_CLASSIC = "######\n#a**b#\n#a**b#\n#cdde#\n#cfge#\n#h  i#\n##zz##\n#zzzz#\n##..##\n##..##";
const NO_EXIT = 0;

describe.each(["moves", "steps"])("optimal-%s", (metric) => {
  /** Returns the status. */
  function expectAsPlainSearch(board) {
    const { length } = plainSearch(board, metric);
    const result = solve(board, metric);
    const expected = length === null ? { status: "unsolvable" } : { status: "solved", optimal: metric };
    expect(result, klotski.print(board)).toMatchObject({ ...expected, [metric]: length });
    return result.status;
  }

  it.each([
    ["横刀立马", CLASSIC, { moves: 81, steps: 116 }],
    ["the longest 4×5 layout", "4FEA13400", { moves: 138, steps: 179 }],
    ["横刀立马 through a gate", WALLED_CLASSIC, { moves: 81, steps: 119 }],
    ["a path round a corner", "#####\n#*a.#\n#   #\n#####", { moves: 1, steps: 3 }],
    ["a goal on one side", "#####\n# *.#\n#####", { moves: 1, steps: 1 }],
    ["a board that starts solved", "BCDE\nBCDE\nFGGH\nIAAJ\n.AA.", { moves: 0, steps: 0 }],
  ])("finds the known length of %s", (_, text, lengths) => {
    expect(solve(boardOf(text), metric)).toMatchObject({
      status: "solved",
      optimal: metric,
      [metric]: lengths[metric],
    });
  });

  it.each([
    ["走投无路", "BAAC\nBAAC\nDEFG\nDEHG\nI..J"],
    ["a walled-off goal", "#####\n#*#.#\n#####"],
    ["a piece that would have to use the gate", "######\n#*a-.#\n###-##\n######"],
  ])("proves that there is no solution with %s", (_, text) => {
    expect(solve(boardOf(text), metric).status).toBe("unsolvable");
  });

  it("reaches the 25,955 layouts of 横刀立马, which are 13,011 with mirror images folded", () => {
    expect(plainSearch(boardOf(PLUGGED_CLASSIC), metric)).toEqual({ length: null, layouts: 25_955 });
    expect(solve(boardOf(PLUGGED_CLASSIC), metric)).toMatchObject({ status: "unsolvable", explored: 25_955 });
    const folded = context();
    expect(searchClassic(boardOf(CLASSIC), metric, folded, NO_EXIT)).toBeNull();
    expect(folded.budget.explored).toBe(13_011);
  });

  it("agrees with plain search on random 4×5 boards", () => {
    const statuses = Array.from({ length: 10 }, (_, seed) => expectAsPlainSearch(randomClassic(seed, 2)));
    expect(new Set(statuses)).toEqual(new Set(["solved", "unsolvable"]));
  });

  it("finds the same length on the bitboard path as on the general one, with any number of empty cells", () => {
    const lengthOf = (board, solution) => (solution === null ? null : klotski.check(board, solution, {})[metric]);
    for (let seed = 0; seed < 68; seed++) {
      const board = randomClassic(seed, seed % 17);
      const general = lengthOf(board, searchGeneral(board, metric, context()));
      expect(solve(board, metric)[metric], klotski.print(board)).toBe(general);
    }
  });

  it.each(["BAAC\nBAAC\nBDDC\nEFGH\n.FF.", "AABB\nAAB.\nCCC.\nD..E\nDF.E"])(
    "agrees with plain search on a 4×5 board with other shapes: %j",
    (text) => void expectAsPlainSearch(boardOf(text)),
  );

  it.each([
    [{ width: 4, height: 4, pieces: 7 }, 100],
    [{ width: 5, height: 3, pieces: 12 }, 100],
    [{ width: 20, height: 2, pieces: 2 }, 40],
  ])("agrees with plain search on random walled boards of %j", (shape, count) => {
    const statuses = Array.from({ length: count }, (_, seed) => expectAsPlainSearch(randomWalled(seed, shape)));
    expect(new Set(statuses)).toEqual(new Set(["solved", "unsolvable"]));
  });

  it.each([CLASSIC, WALLED_CLASSIC])("gives up at each limit, and answers alike afterwards", (text) => {
    const board = boardOf(text);
    const { solution, explored, peakBytes } = solve(board, metric);
    expect(solve(board, metric, { states: 100 })).toMatchObject({ status: "gave-up", limit: "states", explored: 100 });
    expect(solve(board, metric, { timeMs: 0 })).toMatchObject({ status: "gave-up", limit: "time" });
    expect(solve(board, metric, { memoryBytes: peakBytes - 1 })).toMatchObject({ status: "gave-up", limit: "memory" });
    expect(solve(board, metric, { memoryBytes: peakBytes })).toMatchObject({ solution, explored });
  });

  it("solves every example but the one that has no way out", () => {
    const examples = ["layouts", "walled"].flatMap((name) =>
      readAll(readFileSync(new URL(`../../../../examples/klotski/${name}.txt`, import.meta.url))),
    );
    expect(examples).toHaveLength(10);
    for (const { title, puzzle } of examples) {
      expect(solve(puzzle, metric).status, title).toBe(title === "No way out" ? "unsolvable" : "solved");
    }
  });
});

it("the bitboard path has room for every layout of any set of pieces", () => {
  const known = new Map();
  /** Counts the ways to fill the cells that `covered` leaves, for each set of pieces, as squares:across:upright:singles. */
  function fillings(cell, covered) {
    if (cell === 20) return new Map([[0, 1]]);
    if (covered & 1) return fillings(cell + 1, covered >> 1);
    if (known.has(`${cell} ${covered}`)) return known.get(`${cell} ${covered}`);
    const ways = new Map();
    const [right, below] = [cell % 4 < 3, cell < 16];
    const items = [[0, 1], [1, 1], below && [1 << 5, 0b10001], right && [1 << 10, 0b11]];
    for (const [digit, cells] of [...items, right && below && [1 << 15, 0b110011]].filter(Boolean)) {
      if (covered & cells) continue;
      for (const [set, count] of fillings(cell + 1, (covered | cells) >> 1)) {
        ways.set(set + digit, (ways.get(set + digit) ?? 0) + count);
      }
    }
    known.set(`${cell} ${covered}`, ways);
    return ways;
  }
  const withOneSquare = [...fillings(0, 0)].filter(([set]) => set >> 15 === 1);
  expect(Math.max(...withOneSquare.map(([, count]) => count))).toBe(MAX_LAYOUTS);
});

describe("auto", () => {
  const auto = klotski.solvers.find(({ name }) => name === "auto");
  /** Far too many layouts for the optimal solvers. */
  const LARGE = boardOf(
    [
      "##########",
      "#**abbcdd#",
      "#**aeecfg#",
      "#hiijkkfl#",
      "#hmnjopql#",
      "#rrnsttu #",
      "#vwxs y  -..",
      "#vzzAAy  -..",
      "##########",
    ].join("\n"),
  );

  it("agrees with plain search on which boards can be solved, and shortens small ones to the fewest moves", () => {
    const boards = Array.from({ length: 60 }, (_, seed) => randomWalled(seed, { width: 4, height: 4, pieces: 7 }));
    const statuses = [...boards, boardOf(CLASSIC), boardOf(PLUGGED_CLASSIC)].map((board, at) => {
      const length = at < boards.length ? plainSearch(board, "moves").length : [81, null][at - boards.length];
      const status = length === null ? "unsolvable" : "solved";
      expect(attempt(klotski, auto, board), klotski.print(board)).toMatchObject({
        status,
        moves: length,
        optimal: null,
      });
      return status;
    });
    expect(new Set(statuses.slice(0, boards.length)).size).toBe(2);
  });

  it("solves a board that the optimal search cannot, and keeps its gains at a limit", () => {
    const limits = { states: 40_000 };
    expect(solve(LARGE, "moves", limits).status).toBe("gave-up");
    const result = attempt(klotski, auto, LARGE, { limits });
    expect(result).toMatchObject({ status: "solved", explored: limits.states });
    expect(result.moves).toBeLessThan(result.stats.movesFound);
  });
});
