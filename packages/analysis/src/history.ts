// A run's scores in the history of its suite.
import type { HistoryItem, Run } from "@solveyard/contracts";

/** PAR-2 counts a puzzle with no answer at this many times the time limit. */
export const PAR_PENALTY = 2;

/** Scores a run from its counters alone, so history costs the same however large the runs are. */
export function historyItem(run: Run, baselineRunId: string | null): HistoryItem {
  const { solved, unsolvable, invalid } = run.counts;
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
    par2Ms: run.state === "finished" && attempts > 0 && !imported ? (run.decidedCpuMs + penaltyMs) / attempts : null,
    exploredPerPass: run.explored / passes,
  };
}
