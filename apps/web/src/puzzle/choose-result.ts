import type { Measure, PuzzleResult } from "@solveyard/contracts";

/** The shortest solution, by the first measure that tells two apart; failing that a proof, and then the newest. */
export function bestOf(results: readonly PuzzleResult[], measures: readonly Measure[]): PuzzleResult | undefined {
  const shorter = (a: PuzzleResult, b: PuzzleResult): number =>
    measures.map((measure) => (a[measure] ?? 0) - (b[measure] ?? 0)).find(Boolean) ?? 0;
  const [shortest] = results.filter(({ status }) => status === "solved").sort(shorter);
  return shortest ?? results.find(({ status }) => status === "unsolvable") ?? results[0];
}

/** A run's result for a puzzle. Its duplicates have results too, which serve if it has none of its own. */
export function resultOf(
  results: readonly PuzzleResult[],
  wanted: { runId: string; position: number; repeat: number },
): PuzzleResult | undefined {
  const inRun = results.filter(({ runId, repeat }) => runId === wanted.runId && repeat === wanted.repeat);
  return inRun.find(({ position }) => position === wanted.position) ?? inRun[0];
}
