// The words that the users of a kind expect, where they differ from the general ones.
import type { Status } from "@solveyard/contracts";

const OUTCOME_WORDS = new Map<string, Partial<Record<Status, string>>>([
  ["sat", { solved: "Satisfiable", unsolvable: "Unsatisfiable" }],
]);

export function outcomeWord(kind: string, status: Status): string | undefined {
  return OUTCOME_WORDS.get(kind)?.[status];
}

const FORMAT_NAMES = new Map([
  ["csv", "Spreadsheet"],
  ["jsonl", "JSON Lines"],
  ["parquet", "Parquet"],
  ["sok", "Levels with solutions"],
]);

export function formatName(format: string): string {
  return `${FORMAT_NAMES.get(format) ?? format.toUpperCase()} (.${format})`;
}
