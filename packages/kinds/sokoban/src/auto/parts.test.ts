import { attempt, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { printLevel } from "../level.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { auto, solveWith } from "./index.ts";
import { WITHOUT } from "./parts.ts";
import { DOORS, OUT_OF_PLAN } from "./plan-guide.ts";
import { PORTFOLIO } from "./portfolio.ts";
import { draw, PACK } from "./settings.ts";
import { CHEQUERS, SAMPLES, scrambled, TWO_ROOMS, WAREHOUSE } from "./testing/samples.ts";

/** With no delays, all the parts get to work even on an easy level. */
const eager = PORTFOLIO.map((strategy) => ({
  ...strategy,
  delay: 0,
  ...(strategy.name === "dead-groups" && { share: () => 20 }),
}));
const solver = { ...auto, solve: (level, context) => solveWith(eager.toReversed(), level, context) };

const LEVELS = [
  WAREHOUSE,
  TWO_ROOMS,
  ...[3, 4, 5, 6].map(
    (seed) => scrambled(seed, { width: 14, height: 12, boxes: 30, wallShare: 0.2, steps: 60_000 }).level,
  ),
  CHEQUERS,
];

/** These come into play only in late rounds or on hard levels, so their settings are tested instead. */
const LATE_FEATURES = [
  ["doors", "doors", DOORS],
  ["out-of-plan", "outOfPlan", OUT_OF_PLAN],
];

/** Two searches with the same trace have gone the same way. */
function traceOf(level, without) {
  const { explored, solution } = attempt(sokoban, solver, level, { options: { without, effort: 400 } });
  return `${explored} ${solution}`;
}

const wholeTraces = LEVELS.map((level) => traceOf(level, "nothing"));

const cases = SAMPLES[1].levels.map((level) => ({ level, solvable: fewestPushes(level) !== null }));

const parts = WITHOUT.choices.slice(1);

it.each(parts.filter((part) => !LATE_FEATURES.some(([late]) => late === part)))(
  "without %s, the search goes another way",
  (without) => {
    expect(LEVELS.some((level, at) => traceOf(level, without) !== wholeTraces[at])).toBe(true);
  },
);

it.each(LATE_FEATURES)("without %s, no round has its weight, its cells or its advisor", (part, weight, bit) => {
  const usesOf = (without) => {
    const random = new Random(1);
    const rounds = Array.from({ length: 50 }, (_, round) => draw(PACK, round, random, without));
    return [(one) => one[weight], (one) => one.cells & bit, (one) => one.advisors & bit].map((uses) =>
      rounds.some(uses),
    );
  };
  expect(usesOf("nothing")).toEqual([true, true, true]);
  expect(usesOf(part)).toEqual([false, false, false]);
});

describe.each(parts)("without %s", (without) => {
  it("the answers agree with unpruned search", () => {
    for (const { level, solvable } of cases) {
      const { status } = attempt(sokoban, solver, level, { options: { without }, limits: { states: 20_000 } });
      expect(status, printLevel(level)).toBe(solvable ? "solved" : "unsolvable");
    }
  });
});
