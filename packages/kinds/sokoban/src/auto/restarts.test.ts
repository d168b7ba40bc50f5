import { Budget, BudgetSpent } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { checkSolution } from "../check.ts";
import { printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { EFFORT_PER_MS, Effort } from "../search/effort.ts";
import { toLurd } from "../search/lurd.ts";
import { runToEnd } from "../search/scheduler.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { PORTFOLIO } from "./portfolio.ts";
import { runWithRestarts } from "./restarts.ts";
import { UNSOLVABLE } from "./search-space.ts";
import { SharedTables } from "./shared-tables.ts";
import { pushesOfSolution } from "./solution.ts";
import { CHEQUERS, SAMPLES } from "./testing/samples.ts";

const EAGER = PORTFOLIO.map((strategy) => ({ ...strategy, delay: 0 })).toReversed();

/** Runs some slices, and then fills the memory after a long life. It gives null if the search ends before that. */
function restartedAfter(count, level) {
  const shared = new SharedTables(new Board(level), new Effort(new Budget()), 1);
  const slices = runWithRestarts(shared, EAGER);
  for (let slice = 0; slice < count; slice++) if (slices.next().done) return null;
  const before = { held: shared.effort.budget.heldBytes, leads: leadsOf(shared) };
  shared.effort.spent += 1000 * EFFORT_PER_MS;
  slices.throw(new BudgetSpent("memory"));
  return { shared, slices, before };
}

function leadsOf({ forward, backward }) {
  return [forward, backward].map(({ tree, lead }) => tree.lineTo(lead));
}

describe.each(SAMPLES)("on $name levels", ({ levels, circular }) => {
  it("the answers after a restart agree with unpruned search", () => {
    let restarts = 0;
    for (const level of levels) {
      const isUnsolvable = fewestPushes(level, circular) === null;
      for (const count of [1, 4, 8]) {
        const search = restartedAfter(count, level);
        if (search === null) continue;
        restarts++;
        const { board, position } = search.shared;
        const { result } = runToEnd(search.slices);
        expect(result === UNSOLVABLE, printLevel(level)).toBe(isUnsolvable);
        if (result === UNSOLVABLE) continue;
        expect(checkSolution(level, toLurd(board, pushesOfSolution(result, position)), { circular }).valid).toBe(true);
      }
    }
    expect(restarts).toBeGreaterThan(10);
  });
});

it("a restart gives the memory back, and keeps both leads", () => {
  const { shared, slices, before } = restartedAfter(200, CHEQUERS);
  expect(shared.effort.budget.heldBytes).toBeLessThan(before.held / 10);
  slices.next();
  expect(before.leads.some(({ moves }) => moves.length > 0)).toBe(true);
  expect(leadsOf(shared)).toEqual(before.leads);
});
