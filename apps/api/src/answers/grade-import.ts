// The computing of an import, on its thread: it reads the rows, grades them, and hands the results to the store.
import { Readable } from "node:stream";
import {
  type AnswerRow,
  describeRow,
  type GradedRow,
  gradeAnswers,
  inBatches,
  readAnswers,
  resultOfGrade,
  rulesFor,
  storedAnswers,
  withPuzzles,
} from "@solveyard/answers";
import { describeLimit, MEGABYTE, Refusal, type ServiceLimits } from "@solveyard/contracts";
import { kindNamed, reopenCollection } from "@solveyard/intake";
import type { Registry } from "@solveyard/solver";
import { type Files, type Host, type ImportOrder, readOptionsOf, type Skipped } from "./protocol.ts";

const WARNINGS_KEPT = 20;
/** A full check of an `unsolvable` can take seconds, and other imports wait meanwhile. */
const FULL_CHECKS = 50;
/** Run lengths may make a valid solution this many times as long as its text at no charge. */
const FREE_EXPANSION = 32;

async function* storedRows(registry: Registry, files: Files): AsyncIterable<AnswerRow> {
  for (const entry of await reopenCollection(files.sources, readOptionsOf(registry, files)))
    if (entry.hash !== null) yield* storedAnswers(entry);
}

/** Run lengths are a kind of compression, so solutions count against the upload limit as they are stored. */
function checkSize(limits: ServiceLimits, results: number, characters: number): void {
  if (results > limits.resultsPerRun) {
    throw new Refusal("too-large", `there are more answers than ${describeLimit(limits, "resultsPerRun", "results")}`);
  }
  if (characters > limits.uploadMb * MEGABYTE) {
    throw new Refusal(
      "too-large",
      `written out, the solutions are larger than ${describeLimit(limits, "uploadMb", "MB")}`,
    );
  }
}

/** How many more moves were replayed than an answer of this size has reason to ask for. */
function wastedMoves({ row, check }: GradedRow): number {
  const written = "solution" in row ? (row.solution?.length ?? 0) : 0;
  const replayed = (check.played?.length ?? 0) + Number(check.details?.skipped ?? 0);
  return Math.max(0, replayed - written * (check.valid ? FREE_EXPANSION : 1));
}

/** The limit on what is stored does not bound the replay of wrong answers, and would let a few kilobytes cost minutes. */
function checkWaste(limits: ServiceLimits, moves: number): void {
  if (moves <= (limits.uploadMb * MEGABYTE) / 16) return;
  const limit = describeLimit(limits, "uploadMb", "MB");
  throw new Refusal("too-large", `run lengths add more than a sixteenth of ${limit}`);
}

export async function gradeImport(
  registry: Registry,
  { files, stored, solverVersion, ...asked }: ImportOrder,
  host: Host,
): Promise<Skipped> {
  const kind = kindNamed(registry, files.kind);
  const left: Skipped = { skipped: 0, warnings: [] };
  const warn = (message: string): void => {
    if (left.warnings.length < WARNINGS_KEPT) left.warnings.push(message);
  };
  const rows = stored
    ? storedRows(registry, files)
    : readAnswers(files.sources, kind, { ...readOptionsOf(registry, files), warn });
  let [count, characters, wasted] = [0, 0, 0];
  const rules = { ...rulesFor(kind, asked), withPlayed: true, fullChecks: FULL_CHECKS };
  // While a batch is graded, the store adds the results of the one before it and finds the puzzles of the one after it.
  const matched = Readable.from(withPuzzles(host, inBatches(rows)), { highWaterMark: 1 });
  let added = Promise.resolve();
  try {
    for await (const batch of gradeAnswers(kind, matched, rules)) {
      const results = batch.flatMap((graded) => {
        const data = resultOfGrade(kind, graded, rules.lenient || rules.actions !== undefined);
        if (data && graded.puzzle)
          return [{ position: graded.puzzle.position, data: Object.assign(data, { solverVersion }) }];
        left.skipped++;
        warn(describeRow(graded));
        return [];
      });
      count += results.length;
      characters += results.reduce((total, { data }) => total + (data.solution?.length ?? 0), 0);
      checkSize(files.limits, count, characters);
      wasted += batch.reduce((total, graded) => total + wastedMoves(graded), 0);
      checkWaste(files.limits, wasted);
      await added;
      added = host.add(results);
      // Its failure shows when it is awaited, and must not end the thread before that.
      added.catch(() => {});
    }
  } finally {
    await added;
  }
  return left;
}
