// Grades rows against their puzzles with the kind's checker, a batch at a time and in order.

import type { Grade } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import type { AttemptResult, Kind, SolutionCheck } from "@solveyard/solver";
import { checkAnswer, rejection, withPosition } from "./check-answer.ts";
import { foreignRuleOf, gradeOfClaim, saysUnsolvable, UnsolvableClaims } from "./claims.ts";
import { type ListedPuzzle, PuzzleFinder, type PuzzleList } from "./find.ts";
import { BATCH_LENGTH } from "./read.ts";
import type { Answer, AnswerRow } from "./row.ts";
import type { GradingRules } from "./rules.ts";

export interface GradedRow {
  row: AnswerRow;
  /** Null for a row that cannot be read, or names no puzzle. */
  puzzle: ListedPuzzle | null;
  /** An invalid one always has a reason. */
  check: SolutionCheck;
  /** What the judge made of a row that says that its puzzle has no solution. */
  judged?: AttemptResult | undefined;
  /** What its grade needs to be compared and reported with no server. */
  context?: Pick<Grade, "kind" | "collectionSize" | "options"> | undefined;
}

type Extras = Pick<GradingRules, "analyze" | "withPuzzle">;

/** Every grade has the fields that were asked for, with null for those that do not apply to it. */
function withExtras(graded: GradedRow, { analyze, withPuzzle }: Extras): GradedRow {
  const { check, puzzle } = graded;
  if (analyze) check.details = { remaining: null, deadAt: null, ...check.details };
  if (withPuzzle) check.details = { puzzle: puzzle?.text ?? puzzle?.body ?? null, reached: null, ...check.details };
  return graded;
}

/** The grade of a row that cannot be read, or that has no puzzle for the reason `why`. */
export function unfound(row: AnswerRow, why: string, extras: Extras): GradedRow {
  const check = "fault" in row ? rejection("syntax", row.fault) : rejection("no-puzzle", why);
  return withExtras({ row, puzzle: null, check }, extras);
}

/** Grades the answers to puzzles of one kind. */
export class Grader {
  private readonly claims: UnsolvableClaims;
  /** A puzzle's rows mostly come together, so the last puzzle is kept parsed. */
  private last: Pick<ReadEntry, "position" | "puzzle"> = { position: 0, puzzle: null };

  constructor(
    private readonly kind: Kind,
    private readonly rules: GradingRules,
  ) {
    this.claims = new UnsolvableClaims(kind, rules);
  }

  /** `found` is the row's puzzle, or the reason why it has none. */
  grade(row: AnswerRow, found: ListedPuzzle | string): GradedRow {
    if (typeof found === "string" || "fault" in row)
      return unfound(row, typeof found === "string" ? found : "", this.rules);
    return withExtras({ row, puzzle: found, ...this.judge(row, found) }, this.rules);
  }

  private judge(row: Answer, found: ListedPuzzle): Pick<GradedRow, "check" | "judged"> {
    const { kind, rules } = this;
    const { position, body, hash, message } = found;
    if (body === null) return { check: rejection("no-puzzle", `the puzzle is invalid: ${message}`) };
    if (position !== this.last.position) this.last = { position, puzzle: found.puzzle ?? kind.load(body) };
    const { puzzle } = this.last;
    const { solution } = row;
    if (solution !== null && !(rules.analyze && saysUnsolvable(solution, rules.lenient)))
      return { check: checkAnswer(kind, puzzle, solution, rules) };
    const { check, judged } = this.withoutMoves(row, hash, puzzle);
    return { check: withPosition(kind, puzzle, "", check, rules), judged };
  }

  private withoutMoves(row: Answer, hash: string | null, puzzle: unknown): Pick<GradedRow, "check" | "judged"> {
    const { solution, status, flaw } = row;
    if (flaw) return { check: rejection("syntax", flaw) };
    if (solution === null && status !== "unsolvable")
      return { check: rejection("unfinished", `the row has no solution${status ? `: its status is ${status}` : ""}`) };
    const rule = foreignRuleOf(this.kind, puzzle, row, this.rules.options);
    if (rule) {
      const words = `the row says that there is no solution with ${rule}, but it is graded by other rules`;
      return { check: rejection("unfinished", words) };
    }
    const judged = this.claims.judge(hash, puzzle);
    return { check: gradeOfClaim(judged), judged };
  }
}

/** Some rows, and for each its puzzle or the reason why it has none. */
type Matched = [rows: AnswerRow[], found: (ListedPuzzle | string)[]];

export async function* withPuzzles(list: PuzzleList, batches: AsyncIterable<AnswerRow[]>): AsyncIterable<Matched> {
  const finder = new PuzzleFinder(list);
  for await (const rows of batches) yield [rows, await finder.find(rows.map((row) => ("fault" in row ? {} : row)))];
}

export async function* gradeAnswers(
  kind: Kind,
  batches: AsyncIterable<Matched>,
  rules: GradingRules,
): AsyncIterable<GradedRow[]> {
  const grader = new Grader(kind, rules);
  for await (const [rows, found] of batches) yield* gradedInPieces(rows, (row, at) => grader.grade(row, found[at]));
}

/** Run lengths can make a short answer very long, so what was played may end a batch early. */
export function* gradedInPieces(
  batch: AnswerRow[],
  grade: (row: AnswerRow, at: number) => GradedRow,
): Iterable<GradedRow[]> {
  let graded: GradedRow[] = [];
  let length = 0;
  for (const [at, row] of batch.entries()) {
    const one = grade(row, at);
    graded.push(one);
    length += (one.check.played ?? one.judged?.solution)?.length ?? 0;
    if (length < BATCH_LENGTH && at < batch.length - 1) continue;
    yield graded;
    [graded, length] = [[], 0];
  }
}
