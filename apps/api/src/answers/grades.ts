// Grades the rows of a request that bring their own puzzles, and stores nothing.
import { join } from "node:path";
import { type GradeQuery, ruleOptionsIn } from "@solveyard/contracts";
import type { z } from "zod";
import type { Submission } from "../ingest/receive.ts";
import type { Services } from "../services.ts";

/** Gives the path of the grades, which lasts as long as the submission. */
export async function gradeSubmission(
  { threads, registry, limits }: Services,
  { sources, folder, owner, signal }: Submission,
  query: z.output<typeof GradeQuery>,
): Promise<string> {
  const { kind, notation, encoding, symbols, lenient, actions, maxMoves, analyze, by, puzzle: withPuzzle } = query;
  const rules = { lenient, actions, maxMoves, analyze, by, withPuzzle, options: ruleOptionsIn(registry, query) };
  const files = { sources, kind, notation, encoding, symbols, limits, folder };
  const output = join(folder, "grades.jsonl");
  await threads.graders.grade({ files, rules, output }, owner, signal);
  return output;
}
