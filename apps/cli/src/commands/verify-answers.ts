// The bulk form of `verify`: it grades every row of an answers file, or the solutions stored in the puzzles' own files.

import { type GradedRow, gradeCollection, gradeOf } from "@solveyard/answers";
import { type GradeChoice, Refusal } from "@solveyard/contracts";
import type { ReadHints } from "@solveyard/intake";
import type { Options, SolutionCheck } from "@solveyard/solver";
import type { Command } from "commander";
import { wholeNumber } from "../flags.ts";
import { files } from "../input.ts";
import { registry } from "../registry.ts";
import { EXIT, note, paint, plain, printLine, table, write } from "../terminal.ts";
import { describeLengths, describePuzzle, number, plural } from "../words.ts";

export interface GradeFlags extends ReadHints, GradeChoice {
  answers?: string;
  index?: number;
  option?: Options;
  json?: boolean;
}

/** Adds the flags that say how the moves of an answer are read and played. */
export function addPlayFlags(command: Command): Command {
  return command
    .option("--lenient", "take either case, words and <answer> tags, skip blocked moves, and stop once solved")
    .option("--actions <number=move,...>", "the moves that numbers stand for, such as 0=u,1=r,2=d,3=l")
    .option("--max-moves <n>", "fail an answer at the move after this many, skipped ones included", wholeNumber(0));
}

export function describeGrade(puzzle: string, check: SolutionCheck): string {
  if (!check.valid) return `${paint("red", "not valid")}  ${puzzle}: ${plain(check.message ?? "")}`;
  return `${paint("green", "valid")}  ${puzzle}: ${describeLengths(check).join(", ") || plain(check.message ?? "it solves the puzzle")}`;
}

function jsonLine(graded: GradedRow): string {
  return JSON.stringify(gradeOf(graded, registry.measures));
}

function describeStanding({ details: { remaining, deadAt } = {} }: SolutionCheck): string {
  if (typeof deadAt === "number") return `; move ${number(deadAt)} lost the puzzle`;
  return typeof remaining === "number" ? `; ${number(remaining)} to go` : "";
}

function textLine({ row, puzzle, check }: GradedRow): string {
  const place = puzzle ? `line ${row.line}, ${describePuzzle(puzzle)}` : plain(`${row.source}, line ${row.line}`);
  return describeGrade(place, check) + (check.valid ? "" : ` [${check.reason}]${describeStanding(check)}`);
}

/** Counts rows by their reason, and distinct puzzles by whether any row is valid. Answers are for the whole collection. */
class Summary {
  rows = 0;
  valid = 0;
  private readonly reasons = new Map<string, number>();
  private readonly tried = new Set<string>();
  private readonly solved = new Set<string>();
  private collectionSize: number | undefined;

  /** Rows that bring their own puzzles may come for days, so those puzzles are not counted. */
  constructor(private readonly countsPuzzles: boolean) {}

  add({ puzzle, check, judged, context }: GradedRow): void {
    this.rows++;
    this.collectionSize = context?.collectionSize;
    const hash = this.countsPuzzles && puzzle?.hash;
    if (hash) this.tried.add(hash);
    if (hash && check.valid && !judged) this.solved.add(hash);
    if (check.reason) this.reasons.set(check.reason, (this.reasons.get(check.reason) ?? 0) + 1);
    else this.valid++;
  }

  lines(): string[] {
    const puzzles = `${number(this.solved.size)} of ${plural(this.collectionSize ?? this.tried.size, "puzzle")} solved`;
    const head = `${plural(this.rows, "answer")}: ${number(this.valid)} valid, ${number(this.rows - this.valid)} not valid`;
    const reasons = [...this.reasons].sort(([, one], [, other]) => other - one);
    const rows = reasons.map(([reason, count]) => [`  ${reason}`, number(count)]);
    return [this.countsPuzzles ? `${head}; ${puzzles}` : head, ...(rows.length > 0 ? table(rows).split("\n") : [])];
  }
}

export async function verifyAnswers(paths: string[], flags: GradeFlags): Promise<void> {
  if (flags.answers === "-" && paths.includes("-"))
    throw new Refusal("invalid", "only one of the puzzles and the answers can come from -");
  const summary = new Summary(paths.length > 0);
  const collection = paths.length > 0 ? await files.collection(paths, flags, { withText: flags.withPuzzle }) : null;
  const request = { ...flags, position: flags.index, options: flags.option };
  for await (const batch of gradeCollection(files, collection, request)) {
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
