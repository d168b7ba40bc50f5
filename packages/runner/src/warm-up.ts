// A fresh process runs a solver six to ten times slower than it will once the engine has compiled it, which would make the
// first quick puzzles of a run look slow. Searches are deterministic, so such a puzzle is simply timed again.
import type { Search } from "@solveyard/solver";

/** A solver counts as compiled once it has had this much CPU time in this process. */
const WARM_AFTER_MS = 500;
/** Compiling is a small part of a search that takes longer. */
const QUICK_MS = 50;
const MAX_TIMINGS = 3;

function isBetterTimed(result: Search, other: Search): boolean {
  if ((result.limit === "time") !== (other.limit === "time")) return other.limit === "time";
  return result.cpuMs < other.cpuMs;
}

export class WarmUp {
  private readonly spentMs = new Map<string, number>();

  /** Makes a search, or the best timed of a few while the solver is cold. Only that one's claim needs checking. */
  measure(solver: string, search: () => Search): Search {
    let best: Search | undefined;
    for (let timings = 1; ; timings++) {
      const result = search();
      const spentMs = (this.spentMs.get(solver) ?? 0) + result.cpuMs;
      this.spentMs.set(solver, spentMs);
      if (!best || isBetterTimed(result, best)) best = result;
      if (timings === MAX_TIMINGS || spentMs >= WARM_AFTER_MS || result.cpuMs >= QUICK_MS) return best;
    }
  }
}
