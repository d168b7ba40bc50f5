import fc from "fast-check";
import { expect, it } from "vitest";
import { bestOf, shortlistOf } from "./ranking.ts";

const MEASURES = ["pushes", "moves"];
const BLANK = {
  hash: "h",
  position: 1,
  repeat: 1,
  lengths: [],
  optimal: null,
  cpuUs: 0,
  proofChecked: false,
  trusted: true,
  rules: "",
};

const inRuns = (...results) => results.map((result, at) => ({ ...BLANK, ...result, runId: at + 1 }));
const solved = (pushes, moves, more = {}) => ({ status: "solved", lengths: [pushes, moves], ...more });
const brief = ({ winner, proven, proof }) => [winner.runId, proven, proof?.runId];

it("ranks a solution over a proof, a claim, the longest try and an error", () => {
  const rising = inRuns(
    { status: "error" },
    { status: "gave-up", cpuUs: 1 },
    { status: "gave-up", cpuUs: 2 },
    { status: "unsolvable", trusted: false },
    { status: "unsolvable" },
    { status: "unsolvable", trusted: false, proofChecked: true },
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
  ["no outsider's word", [solved(3, 8, { optimal: "pushes", trusted: false })], [1, true, undefined]],
])("takes %s", (_, results, expected) => {
  expect(brief(bestOf(inRuns(...results), MEASURES))).toEqual(expected);
});

it("finds the same best in a shortlist that was kept up result by result", () => {
  const length = fc.integer({ min: 1, max: 3 });
  const common = { trusted: fc.boolean(), cpuUs: length };
  const result = fc.oneof(
    fc.record({ ...common, status: fc.constantFrom("unsolvable", "gave-up", "error") }),
    fc.record({
      ...common,
      status: fc.constant("solved"),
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
