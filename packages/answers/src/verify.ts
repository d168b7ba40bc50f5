// Grades answers and proofs in files on this machine, for the command `verify` and the library.
import { type Grade, Refusal, rulesOf } from "@solveyard/contracts";
import { type LocalFiles, type OpenCollection, type ReadEntry, type ReadHints, readChunks } from "@solveyard/intake";
import type { Kind, ProofCheck, SolutionCheck } from "@solveyard/solver";
import { listInMemory } from "./find.ts";
import { type GradedRow, Grader, gradeAnswers, withPuzzles } from "./grade.ts";
import { gradeOwnPuzzles } from "./own-puzzles.ts";
import { answersAt, storedAnswers } from "./read.ts";
import { declinedStatus } from "./result.ts";
import { type AskedRules, rulesFor } from "./rules.ts";

export interface GradeRequest extends ReadHints, AskedRules {
  /** The path of the answers. Without it, the solutions that are stored with the puzzles are graded. */
  answers?: string | undefined;
  /** The one puzzle whose stored solutions are wanted. */
  position?: number | undefined;
}

/** Adds what the checker found to the fields that say which answer it was, with null for what it left out. */
export function withCheck(place: Pick<Grade, "position">, check: SolutionCheck, measures: readonly string[]): Grade {
  const { valid, reason = null, failedAt = null, message } = check;
  const grade: Grade = Object.assign(place, { valid, reason, failedAt, message });
  for (const measure of measures) grade[measure] = check[measure] ?? null;
  grade.played = check.played;
  return Object.assign(grade, check.details);
}

export function gradeOf({ row, puzzle, check, judged, context }: GradedRow, measures: readonly string[]): Grade {
  const { position = null, file = null, index = null, title = null, hash = null } = puzzle ?? {};
  const place = { line: row.line, position, file, index, title, hash };
  const grade = Object.assign(withCheck(place, check, measures), context);
  if ("fault" in row) return grade;
  if (row.cpuMs !== undefined) grade.cpuMs = row.cpuMs;
  if (row.explored !== undefined) grade.explored = row.explored;
  const declined = check.valid && declinedStatus(row);
  if (declined) grade.status = declined;
  if (!judged) return grade;
  const { status, evidence, core, solution } = judged;
  return { ...grade, status, evidence, core, solution };
}

/** Grades one answer to one puzzle. */
export function gradeOne(kind: Kind, entry: ReadEntry, solution: string, asked: AskedRules): GradedRow {
  return new Grader(kind, rulesFor(kind, asked)).grade({ source: entry.file, line: 1, solution }, entry);
}

/** Gives the rows in order, some at a time. With no collection, each row brings its own puzzle. */
export async function* gradeCollection(
  files: LocalFiles,
  collection: OpenCollection | null,
  request: GradeRequest,
): AsyncIterable<GradedRow[]> {
  const { answers, position, withPuzzle } = request;
  if (collection === null) {
    if (answers === undefined) throw new Refusal("invalid", "give puzzles, or answers whose rows bring their own");
    const hints = { ...request, registry: files.registry, limits: files.limits, withText: withPuzzle };
    return yield* gradeOwnPuzzles(answersAt(files, answers, null, request), hints, request);
  }
  const { kind, entries } = collection;
  const rules = rulesFor(kind, request);
  if (answers === undefined) {
    const grader = new Grader(kind, rules);
    for (const entry of entries)
      if ((position ?? entry.position) === entry.position)
        yield storedAnswers(entry).map((row) => grader.grade(row, entry));
    return;
  }
  const rows = answersAt(files, answers, kind, request);
  const list = listInMemory(entries);
  const context = { kind: kind.name, collectionSize: list.countDistinct(), options: rulesOf(kind, rules.options) };
  for await (const batch of gradeAnswers(kind, withPuzzles(list, rows), rules)) {
    for (const graded of batch) graded.context = context;
    yield batch;
  }
}

export async function gradeProof(files: LocalFiles, kind: Kind, entry: ReadEntry, path: string): Promise<ProofCheck> {
  if (!kind.checkProof) throw new Refusal("invalid", `${kind.label} has no proofs`);
  const proof = await files.unpacked(path, "a proof");
  if (entry.body === null) return { valid: false, message: `the puzzle is invalid: ${entry.message}` };
  return kind.checkProof(entry.puzzle, readChunks(proof));
}
