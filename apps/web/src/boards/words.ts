// The words that the users of a kind expect, where they differ from the general ones.
import type { Status } from "@solveyard/contracts";

const OUTCOME_WORDS = new Map<string, Partial<Record<Status, string>>>([
  ["sat", { solved: "Satisfiable", unsolvable: "Unsatisfiable" }],
]);

export function outcomeWord(kind: string, status: Status): string | undefined {
  return OUTCOME_WORDS.get(kind)?.[status];
}
