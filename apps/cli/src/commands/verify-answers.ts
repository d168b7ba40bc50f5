// The bulk form of `verify`: it grades every row of an answers file, or the solutions stored in the puzzles' own files.

import { type GradedRow, gradeCollection, gradeOf } from "@solveyard/answers";
import { Refusal } from "@solveyard/contracts";
import type { ReadHints } from "@solveyard/intake";
import type { Options, SolutionCheck } from "@solveyard/solver";
import { files } from "../input.ts";
import { registry } from "../registry.ts";
import { EXIT, note, paint, plain, printLine, table, write } from "../terminal.ts";
import { describeLengths, describePuzzle, number, plural } from "../words.ts";

export interface GradeFlags extends ReadHints {
  answers?: string;
  index?: number;
  lenient?: boolean;
  option?: Options;
  json?: boolean;
}

export function describeGrade(puzzle: string, check: SolutionCheck): string {
  if (!check.valid) return `${paint("red", "not valid")}  ${puzzle}: ${plain(check.message ?? "")}`;
  return `${paint("green", "valid")}  ${puzzle}: ${describeLengths(check).join(", ") || plain(check.message ?? "it solves the puzzle")}`;
}

function jsonLine(graded: GradedRow): string {
  return JSON.stringify(gradeOf(graded, registry.measures));
}

function textLine({ row, puzzle, check }: GradedRow): string {
  const place = puzzle ? `line ${row.line}, ${describePuzzle(puzzle)}` : plain(`${row.source}, line ${row.line}`);
  return describeGrade(place, check) + (check.valid ? "" : ` [${check.reason}]`);
}

/** Counts rows by their reason, and distinct puzzles by whether any row is valid. Answers are for the whole collection. */
class Summary {
  rows = 0;
  valid = 0;
  private readonly reasons = new Map<string, number>();
  private readonly tried = new Set<string>();
  private readonly solved = new Set<string>();
  private collectionSize: number | undefined;

  add({ puzzle, check, judged, context }: GradedRow): void {
    this.rows++;
    this.collectionSize = context?.collectionSize;
    if (puzzle?.hash) this.tried.add(puzzle.hash);
    if (puzzle?.hash && check.valid && !judged) this.solved.add(puzzle.hash);
    if (check.reason) this.reasons.set(check.reason, (this.reasons.get(check.reason) ?? 0) + 1);
    else this.valid++;
  }

  lines(): string[] {
    const puzzles = `${number(this.solved.size)} of ${plural(this.collectionSize ?? this.tried.size, "puzzle")} solved`;
    const head = `${plural(this.rows, "answer")}: ${number(this.valid)} valid, ${number(this.rows - this.valid)} not valid; ${puzzles}`;
    const reasons = [...this.reasons].sort(([, one], [, other]) => other - one);
    const rows = reasons.map(([reason, count]) => [`  ${reason}`, number(count)]);
    return [head, ...(rows.length > 0 ? table(rows).split("\n") : [])];
  }
}

export async function verifyAnswers(paths: string[], flags: GradeFlags): Promise<void> {
  if (flags.answers === "-" && paths.includes("-"))
    throw new Refusal("invalid", "only one of the puzzles and the answers can come from -");
  const summary = new Summary();
  const request = { ...flags, position: flags.index, options: flags.option };
  for await (const batch of gradeCollection(files, await files.collection(paths, flags), request)) {
    for (const graded of batch) summary.add(graded);
    if (summary.valid < summary.rows) process.exitCode = EXIT.fault;
    if (batch.length > 0) await write(`${batch.map(flags.json ? jsonLine : textLine).join("\n")}\n`);
  }
  if (summary.rows === 0) {
    const where = flags.index ? `puzzle ${flags.index}` : paths.join(", ");
    throw new Refusal(
      "invalid",
      `no solution is stored with ${where}: give the answer with --solution or --solution-file, or many with --answers`,
    );
  }
  for (const line of summary.lines()) await (flags.json ? note : printLine)(line);
}
