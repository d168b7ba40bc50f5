import fc from "fast-check";
import { expect, it } from "vitest";
import { bestOf, bestResult, bestSolution, shortlistOf } from "./ranking.ts";

const MEASURES = ["pushes", "moves"];
const BLANK = {
  position: 1,
  repeat: 1,
  lengths: [],
  optimal: null,
  cpuUs: 0,
  evidence: null,
};

const inRuns = (...results) => results.map((result, at) => ({ ...BLANK, ...result, runId: at + 1 }));
const solved = (pushes, moves, more = {}) => ({
  status: "solved",
  evidence: "checked",
  lengths: [pushes, moves],
  ...more,
});
const brief = ({ winner, proven, proof }) => [winner.runId, proven, proof?.runId];

it("ranks a solution over a proof, a claim, the longest try and an error", () => {
  const rising = inRuns(
    { status: "error" },
    { status: "gave-up", cpuUs: 1 },
    { status: "gave-up", cpuUs: 2 },
    { status: "unsolvable", evidence: "claimed" },
    { status: "unsolvable", evidence: "searched" },
    { status: "unsolvable", evidence: "checked" },
    solved(9, 9),
  );
  const bests = rising.map((_, at) => bestOf(rising.slice(0, at + 1), MEASURES));
  expect(bests.map(({ winner }) => winner)).toEqual(rising);
  expect(bests.map(({ proven }) => proven)).toEqual([false, false, false, false, true, true, true]);
});

it("goes by the chosen measure, then by the other, then by age", () => {
  const results = inRuns(solved(3, 9), solved(3, 8), solved(5, 6), solved(4, 6), solved(3, 8));
  expect([undefined, "moves", "steps"].map((by) => bestOf(results, MEASURES, by).winner.runId)).toEqual([2, 4, 2]);
});

it.each([
  ["another run's proof of the same length", [solved(3, 8), solved(3, 9, { optimal: "pushes" })], [1, true, 2]],
  ["no proof of another length", [solved(3, 8), solved(4, 6, { optimal: "moves" })], [1, true, undefined]],
  [
    "no proof that a shorter solution refutes",
    [solved(3, 8, { optimal: "moves" }), solved(4, 7)],
    [1, true, undefined],
  ],
  ["the solution of a search that gave up", [solved(4, 8), solved(3, 8, { status: "gave-up" })], [2, true, undefined]],
  [
    "the solution that refuted a claim",
    [{ status: "unsolvable", evidence: "searched" }, solved(3, 8, { status: "error" })],
    [2, true, undefined],
  ],
  ["a solved result among equals", [solved(3, 8, { status: "gave-up" }), solved(3, 8)], [2, true, undefined]],
])("takes %s", (_, results, expected) => {
  expect(brief(bestOf(inRuns(...results), MEASURES))).toEqual(expected);
});

it("ranks results and replayed solutions as users see them, and keeps the first among equals", () => {
  const checks = [
    { valid: false, pushes: 1, moves: 1 },
    ...[
      [3, 9],
      [4, 6],
      [3, 9],
    ].map(([pushes, moves]) => ({ valid: true, pushes, moves })),
  ];
  expect(MEASURES.map((by) => checks.indexOf(bestSolution(checks, MEASURES, by)))).toEqual([1, 2]);
  expect(bestSolution(checks.slice(0, 1), MEASURES)).toBeUndefined();
  const results = [{ status: "cancelled" }, { status: "rejected" }, { status: "gave-up" }];
  expect([2, 3].map((count) => bestResult(results.slice(0, count), MEASURES))).toEqual(results.slice(1));
});

it("finds the same best in a shortlist that was kept up result by result", () => {
  const length = fc.integer({ min: 1, max: 3 });
  const common = { cpuUs: length };
  const result = fc.oneof(
    fc.record({ ...common, status: fc.constantFrom("gave-up", "error") }),
    fc.record({
      ...common,
      status: fc.constant("unsolvable"),
      evidence: fc.constantFrom("checked", "searched", "claimed"),
    }),
    fc.record({
      ...common,
      status: fc.constantFrom("solved", "gave-up", "error"),
      evidence: fc.constant("checked"),
      lengths: fc.tuple(length, length),
      optimal: fc.constantFrom(null, ...MEASURES),
    }),
  );
  const agrees = (results, newestFirst) => {
    const all = inRuns(...results);
    let shortlist = [];
    for (const one of newestFirst ? all.toReversed() : all) shortlist = shortlistOf(shortlist.concat(one), MEASURES);
    expect(shortlist.length).toBeLessThanOrEqual(2 * MEASURES.length);
    for (const by of MEASURES) expect(bestOf(shortlist, MEASURES, by)).toEqual(bestOf(all, MEASURES, by));
  };
  fc.assert(fc.property(fc.array(result, { maxLength: 20, size: "max" }), fc.boolean(), agrees), {
    seed: 1,
    numRuns: 500,
  });
});
