// Grades answers and proofs in files on this machine, for the command `verify` and the library.
import { type Grade, Refusal, rulesOf } from "@solveyard/contracts";
import { type LocalFiles, type OpenCollection, type ReadEntry, type ReadHints, readChunks } from "@solveyard/intake";
import { type Kind, type Options, type ProofCheck, resolveOptions, type SolutionCheck } from "@solveyard/solver";
import { listInMemory } from "./find.ts";
import { type GradedRow, gradeAnswers, gradeStored } from "./grade.ts";
import { readAnswers } from "./read.ts";
import { declinedStatus } from "./result.ts";

export interface GradeRequest extends Pick<ReadHints, "encoding" | "symbols"> {
  /** The path of the answers. Without it, the solutions that are stored with the puzzles are graded. */
  answers?: string | undefined;
  /** The one puzzle whose stored solutions are wanted. */
  position?: number | undefined;
  lenient?: boolean | undefined;
  options?: Options | undefined;
}

/** The options, checked against those of any of the kind's solvers. */
export function optionsOf(kind: Kind, given: Options | undefined): Options {
  const specs = new Map(kind.solvers.flatMap((solver) => solver.options).map((spec) => [spec.name, spec]));
  const resolved = resolveOptions([...specs.values()], given ?? {});
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  return resolved.options;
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

/** Gives the rows in order, some at a time. */
export async function* gradeCollection(
  files: LocalFiles,
  { kind, entries }: OpenCollection,
  { answers, position, lenient = false, options, encoding, symbols }: GradeRequest,
): AsyncIterable<GradedRow[]> {
  const rules = { options: optionsOf(kind, options), lenient };
  if (answers === undefined) {
    for (const entry of entries)
      if ((position ?? entry.position) === entry.position) yield gradeStored(kind, entry, rules);
    return;
  }
  const rows = readAnswers(await files.sources([answers]), kind, files.reading({ encoding, symbols }));
  const list = listInMemory(entries);
  const context = { kind: kind.name, collectionSize: list.countDistinct(), options: rulesOf(kind, rules.options) };
  for await (const batch of gradeAnswers(kind, list, rows, rules)) {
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
