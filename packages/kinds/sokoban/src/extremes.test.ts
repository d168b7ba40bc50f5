// Holds `unsolvable` and `optimal` to an unpruned search where ordinary random levels do not reach.

import { attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { auto, solveWith } from "./auto/index.ts";
import { PORTFOLIO } from "./auto/portfolio.ts";
import { sokoban } from "./index.ts";
import { loadLevel, printLevel } from "./level.ts";
import { hall, walled, winding, withAnnex } from "./testing/extreme-level.ts";
import { fewestOfBoth } from "./testing/plain-search.ts";
import { randomLevel } from "./testing/random-level.ts";

/** The solvers' own claims are under test, so nothing checks them here but the replay. */
const unchecked = { ...sokoban, checkUnsolvable: undefined };

function valuesOf(spec) {
  if (spec.type === "boolean") return [false, true];
  return spec.type === "choice" ? spec.choices : [spec.min, spec.min + 1, spec.max];
}

/** Each solver with its defaults, and with each other value of each option. `circular` is crossed with all of these. */
const SETTINGS = sokoban.solvers.flatMap((solver) => {
  const specs = solver.options.filter(({ name }) => name !== "circular");
  const others = specs.flatMap((spec) =>
    valuesOf(spec).flatMap((value) => (value === spec.default ? [] : [{ [spec.name]: value }])),
  );
  return [{}, ...others].map((options) => ({ solver, options, name: `${solver.name} ${JSON.stringify(options)}` }));
});

function caseOf(level, circular, model = level) {
  const [pushes, moves] = ["pushes", "moves"].map((first) => fewestOfBoth(model, first, circular));
  return { level, circular, fewest: pushes && { pushes, moves } };
}

/** Two levels that can be solved and one that cannot, of each shape, each with the annex. */
function annexed(annex, firstSeed, shapes) {
  return shapes.flatMap((shape) => {
    const wanted = [true, true, false];
    const cases = [];
    for (let seed = firstSeed; wanted.length > 0; seed++) {
      const room = randomLevel(seed, { maxSide: 4, ...shape });
      const one = caseOf(withAnnex(room, annex), shape.circular ?? false, withAnnex(room, hall(1, 1)));
      const at = wanted.indexOf(one.fewest !== null);
      if (at >= 0) cases.push(one);
      if (at >= 0) wanted.splice(at, 1);
    }
    return cases;
  });
}

const BOTH = [{}, { circular: true }];
const corridor = (text) => caseOf(walled([text]), false);

const FAMILIES = {
  "levels of a push or two": () => ["@$.", "@$ .", ".$@$.", "@$*.", "@*.$."].map(corridor),
  "long corridors": () => [
    corridor(`@$${" ".repeat(123)}.`),
    corridor(`.${" ".repeat(30)}@$${" ".repeat(93)}`),
    ...annexed(winding(60, 12), 100, [{}]),
  ],
  "hundreds of spare goals": () => [
    caseOf(walled(["@$..", " ", " $   .", " ", ...hall(26, 18, ".")]), false),
    ...annexed(hall(20, 15, "."), 200, BOTH),
  ],
  "more goals than a matching takes": () => annexed(hall(34, 30, "."), 300, [{ maxBoxes: 2 }]).slice(1),
  "few boxes on the largest board": () => annexed(hall(126, 119), 400, [{ maxBoxes: 2 }]).slice(1),
  "boxes that start on goals": () =>
    Array.from({ length: 12 }, (_, seed) =>
      caseOf(randomLevel(seed, { maxSide: 4, maxBoxes: 5, circular: true, spareGoals: seed % 3 }), seed > 1),
    ),
};

function expectTruth(solver, options, { level, circular, fewest }) {
  const mayGiveUp = solver.name === "sat" || options.effort === 1;
  const limits = solver.name === "sat" ? { states: 200, timeMs: 50 } : {};
  const result = attempt(unchecked, solver, level, { options: { ...options, circular }, limits });
  if (mayGiveUp && result.status === "gave-up") return;
  const text = `${result.message}\n${printLevel(level).slice(0, 600)}`;
  expect(result.status, text).toBe(fewest === null ? "unsolvable" : "solved");
  if (fewest === null) return;
  if (solver.name.startsWith("optim") || solver.name === "bfs") expect(result.optimal, text).not.toBeNull();
  if (result.optimal) expect(result[result.optimal], text).toBe(fewest[result.optimal][result.optimal]);
  if (options.secondary) expect(result, text).toMatchObject(fewest[result.optimal]);
}

describe.each(Object.entries(FAMILIES))("on %s", (_, make) => {
  const cases = make();

  it.each(SETTINGS)("$name agrees with unpruned search", ({ solver, options }) => {
    for (const one of cases) expectTruth(solver, options, one);
  });
});

it("no strategy of auto counts on the order in which they take turns", () => {
  const cases = [...FAMILIES["levels of a push or two"](), ...FAMILIES["boxes that start on goals"]()];
  const complete = PORTFOLIO.filter(({ name }) => name === "quick" || name.endsWith("greedy"));
  for (const first of PORTFOLIO) {
    for (const second of complete) {
      const pair = [first, second].map((strategy) => ({ ...strategy, delay: 0, share: () => 1 }));
      const solver = { ...auto, solve: (level, context) => solveWith([...pair, PORTFOLIO[0]], level, context) };
      for (const one of cases) expectTruth(solver, {}, one);
    }
  }
});

it("a goal that is further away than auto's charge for one out of reach is still reached", () => {
  const rows = winding(126, 18, 3);
  rows[1] = `@$${rows[1].slice(2)}`;
  rows[rows.length - 2] = `.${rows[0].slice(1)}`;
  const level = loadLevel(printLevel(walled(rows)));
  const [found, shortest, baseline] = ["auto", "optimal-pushes", "bfs"].map((name) =>
    attempt(
      unchecked,
      sokoban.solvers.find((solver) => solver.name === name),
      level,
    ),
  );
  expect(baseline.pushes).toBeGreaterThan(2000);
  expect([found.status, shortest.pushes]).toEqual(["solved", baseline.pushes]);
});
