import { attempt } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { printLevel } from "../level.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { auto, solveWith } from "./index.ts";
import { luby } from "./luby.ts";
import { DEAD_GROUP_FINDERS, STRATEGIES } from "./portfolio.ts";
import { SAMPLES } from "./testing/samples.ts";

/** The strategies that drop only dead positions, and so may prove that a level has no solution. */
const COMPLETE = ["quick", "greedy", "backward-greedy"];
const STATES = { solvable: 2000, unsolvable: 60 };

const finders = DEAD_GROUP_FINDERS.map((finder) => ({ ...finder, delay: -Infinity }));

it("rounds follow the Luby sequence", () => {
  expect(Array.from({ length: 16 }, (_, round) => luby(round)).join("")).toBe("1121124112112481");
});

describe.each(SAMPLES)("on $name levels", ({ levels, circular, hasSpareGoals }) => {
  const cases = levels.map((level) => ({ level, solvable: fewestPushes(level, circular) !== null }));

  it("the sample has both solvable and unsolvable ones", () => {
    expect(new Set(cases.map(({ solvable }) => solvable)).size).toBe(2);
  });

  it.each(STRATEGIES)("$name, with dead groups, agrees with unpruned search", (strategy) => {
    const alone = { ...auto, solve: (level, context) => solveWith([...finders, strategy], level, context) };
    // With spare goals, a backward search starts from only one choice of them.
    const isPartial = hasSpareGoals && strategy.name.startsWith("backward");
    const isComplete = COMPLETE.includes(strategy.name) && !isPartial;
    let solved = 0;
    for (const { level, solvable } of cases) {
      const limits = { states: isComplete ? Infinity : solvable && !isPartial ? STATES.solvable : STATES.unsolvable };
      const { status, stats } = attempt(sokoban, alone, level, { options: { circular }, limits });
      if (status === "solved") solved++;
      if (solvable) expect(isPartial ? ["solved", "gave-up"] : ["solved"], printLevel(level)).toContain(status);
      else expect(status, printLevel(level)).toBe(isComplete ? "unsolvable" : "gave-up");
      if (status === "unsolvable") expect(stats.strategy).toBe(strategy.name);
    }
    expect(solved).toBeGreaterThan(0);
  });
});
