import type { HistoryItem, Run } from "@solveyard/contracts";

const PAR_PENALTY = 2;

/** Scores a run from its counters alone, so history costs the same however large the runs are. */
export function historyItem(run: Run, baselineRunId: string | null): HistoryItem {
  const { solved, unsolvable, invalid } = run.counts;
  const attempts = run.total - invalid;
  const penaltyMs = (attempts - solved - unsolvable) * PAR_PENALTY * run.timeLimitMs;
  return {
    ...run,
    solverVersion: run.solverVersions.join(", ") || null,
    baseline: run.id === baselineRunId,
    puzzles: run.total / run.repeats,
    solved: solved / run.repeats,
    unsolvable: unsolvable / run.repeats,
    par2Ms: run.state === "finished" && attempts > 0 ? (run.decidedCpuMs + penaltyMs) / attempts : null,
    exploredPerPass: run.explored / run.repeats,
  };
}
