import type { Collection, Run } from "@solveyard/contracts";

export interface Pair {
  base: Run;
  head: Run;
}

/**
 * For each collection, its latest finished run against its baseline, or else against the run before. The runs come
 * newest first, and so do the pairs.
 */
export function suggestPairs(runs: readonly Run[], collections: readonly Collection[]): Pair[] {
  const whole = runs.filter((run) => run.state === "finished" && run.parentId === null);
  return [...new Set(whole.map((run) => run.collectionId))].flatMap((id) => {
    const own = whole.filter((run) => run.collectionId === id);
    const baselineId = collections.find((collection) => collection.id === id)?.baselineRunId;
    const [head, ...earlier] = own;
    const base = earlier.find((run) => run.id === baselineId) ?? earlier[0];
    return base ? { base, head } : [];
  });
}
