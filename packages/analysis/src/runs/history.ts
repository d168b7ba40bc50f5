// A run's scores in the history of its suite.
import type { HistoryItem, Run } from "@solveyard/contracts";

/** PAR-2 counts a puzzle with no answer at this many times the time limit. */
export const PAR_PENALTY = 2;

/** Those of a run's `unsolvable` results that count as no answer, and the time that they took. */
export interface Discounted {
  wrong: number;
  unconfirmed: number;
  cpuMs: number;
}

/** Scores a run from its counters, less what is discounted. */
export function historyItem(run: Run, baselineRunId: string | null, discounted: Discounted): HistoryItem {
  const { solved, invalid } = run.counts;
  const unsolvable = run.counts.unsolvable - discounted.wrong - discounted.unconfirmed;
  const answeredMs = run.decidedCpuMs - discounted.cpuMs;
  const attempts = run.total - invalid;
  const penaltyMs = (attempts - solved - unsolvable) * PAR_PENALTY * run.timeLimitMs;
  // An import may have more answers to one puzzle than to another, so each answer counts. It had no time limit.
  const imported = run.origin === "imported";
  const passes = imported ? 1 : run.repeats;
  return {
    ...run,
    solverVersion: run.solverVersions.join(", ") || null,
    baseline: run.id === baselineRunId,
    puzzles: run.total / passes,
    solved: solved / passes,
    unsolvable: unsolvable / passes,
    answered: (solved + unsolvable) / passes,
    unconfirmed: discounted.unconfirmed / passes,
    wrong: discounted.wrong / passes,
    par2Ms: run.state === "finished" && attempts > 0 && !imported ? (answeredMs + penaltyMs) / attempts : null,
    exploredPerPass: run.explored / passes,
  };
}
