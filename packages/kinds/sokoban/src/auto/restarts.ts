// Lets a long search go on when its memory is full. The idea is from Andrew Healey's soksolv.
//
// The strategies share their trees, so they all start again together. They keep only the two leads, from which they go
// on, and draw new lots. Nothing of the old trees is taken for visited, so a complete search still proves what it says.
import { BudgetSpent } from "@solveyard/solver";
import { EFFORT_PER_MS } from "../search/effort.ts";
import type { Decision, Slices } from "../search/scheduler.ts";
import { runStrategies, type Strategy } from "./portfolio.ts";
import type { RunResult } from "./search-space.ts";
import type { SharedTables } from "./shared-tables.ts";

/** Memory that is full again within this effort is too small for the level, and the search gives up. */
const SHORTEST_LIFE = 200 * EFFORT_PER_MS;

/** Runs strategies side by side until one of them decides the level. No other search may use their budget meanwhile. */
export function* runWithRestarts(shared: SharedTables, strategies: readonly Strategy[]): Slices<Decision<RunResult>> {
  for (;;) {
    const start = shared.effort.spent;
    try {
      return yield* runStrategies(shared, strategies);
    } catch (error) {
      const isFull = error instanceof BudgetSpent && error.limit === "memory";
      if (!isFull || shared.effort.spent - start < SHORTEST_LIFE) throw error;
    }
    const spaces = [shared.forward, shared.backward];
    const lines = spaces.map(({ tree, lead }) => tree.lineTo(lead));
    shared.forget();
    yield;
    for (const [at, space] of spaces.entries()) {
      const end = space.follow(lines[at].root, lines[at].moves, shared.position);
      if (typeof end !== "number") return { name: "meeting", result: end };
      space.lead = end;
    }
  }
}
