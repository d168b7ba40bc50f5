// Grades rows against their puzzles with the kind's checker, a batch at a time and in order.

import type { Grade } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import {
  type AttemptResult,
  type CheckRules,
  judge,
  type Kind,
  type Options,
  type SolutionCheck,
  type UnsolvableCheck,
} from "@solveyard/solver";
import { unfenced } from "./fence.ts";
import { type Found, type ListedPuzzle, PuzzleFinder, type PuzzleList } from "./find.ts";
import { storedAnswers } from "./read.ts";
import type { Answer, AnswerRow } from "./row.ts";

/** A batch ends at this many rows, or once its solutions have this many characters. */
const BATCH_ROWS = 1000;
const BATCH_LENGTH = 2_000_000;

/** Where full checks are limited, this many claims earn one more. That about doubles the cost of their brief checks. */
const CLAIMS_PER_FULL_CHECK = 100;
const BRIEFLY_CHECKED =
  "another program says that there is no solution; among so many hard claims, the checker had only a brief look at this one";

interface GradingRules extends CheckRules {
  options: Options;
  /** How many claims of `unsolvable` may get the checker's full effort, besides those that `CLAIMS_PER_FULL_CHECK` adds. */
  fullChecks?: number;
}

export interface GradedRow {
  row: AnswerRow;
  /** Null for a row that cannot be read, or names no puzzle. */
  puzzle: ListedPuzzle | null;
  /** An invalid one always has a reason. */
  check: SolutionCheck;
  /** What the judge made of a row that says that its puzzle has no solution. */
  judged?: AttemptResult | undefined;
  /** For a file of answers on this machine: what its grades need to be compared and reported with no server. */
  context?: Required<Pick<Grade, "kind" | "collectionSize" | "options">>;
}

function rejection(reason: string, message: string): SolutionCheck {
  return { valid: false, reason, message };
}

/** Checks one solution. An invalid puzzle is no puzzle to solve. */
export function checkAnswer(
  kind: Kind,
  entry: Pick<ReadEntry, "puzzle" | "message">,
  solution: string,
  rules: GradingRules,
): SolutionCheck {
  if (entry.puzzle === null) return rejection("no-puzzle", `the puzzle is invalid: ${entry.message}`);
  const answer = unfenced(solution);
  const check = kind.check(entry.puzzle, answer, rules.options, rules);
  if (rules.withPlayed && answer !== solution) check.played ??= answer;
  return check.valid || check.reason ? check : { ...check, reason: "wrong" };
}

function withoutSolution({ status }: Answer): SolutionCheck {
  return rejection("unfinished", `the row has no solution${status ? `: its status is ${status}` : ""}`);
}

/** The claim that there is no solution is a valid answer just when the checker has confirmed it. */
function gradeOfClaim({ status, evidence, message }: AttemptResult): SolutionCheck {
  if (status !== "unsolvable") return { valid: false, reason: "refuted", message };
  return evidence === "checked" ? { valid: true, message } : { valid: false, reason: "unfinished", message };
}

/** A rule that the row was made under and that does not hold here, if that makes a difference to the puzzle. */
function foreignRuleOf(kind: Kind, puzzle: unknown, { options: own = {} }: Answer, options: Options): string | null {
  const inForce = (name: string): unknown =>
    options[name] ?? kind.solvers.flatMap((solver) => solver.options).find((spec) => spec.name === name)?.default;
  const name = kind.ruleOptions?.find(
    (rule) => typeof own[rule] === typeof inForce(rule) && own[rule] !== inForce(rule),
  );
  return name && (kind.rulesAffect?.(puzzle) ?? true) ? `${name}=${own[name]}` : null;
}

/** Judges the rows that call their puzzle unsolvable. A test can take seconds, so each puzzle gets only one. */
class UnsolvableClaims {
  private readonly checks = new Map<string | null, UnsolvableCheck | null>();
  private fullChecksMade = 0;

  constructor(
    private readonly kind: Kind,
    private readonly rules: GradingRules,
  ) {}

  judge(hash: string | null, puzzle: unknown): AttemptResult {
    const { kind, rules, checks } = this;
    if (!checks.has(hash)) checks.set(hash, this.test(puzzle));
    const check = checks.get(hash);
    const checked: Kind = { ...kind, checkUnsolvable: () => check ?? { finding: "unknown" } };
    const result = judge(checked, puzzle, { status: "unsolvable" }, rules.options, { word: "claimed" });
    return check ? result : { ...result, message: BRIEFLY_CHECKED };
  }

  /** Null if a brief check settles nothing, and no full one is left. */
  private test(puzzle: unknown): UnsolvableCheck | null {
    const { options, fullChecks } = this.rules;
    const check = (brief: boolean): UnsolvableCheck =>
      this.kind.checkUnsolvable?.(puzzle, options, undefined, brief) ?? { finding: "unknown" };
    if (fullChecks === undefined) return check(false);
    const early = check(true);
    if (early.finding !== "unknown") return early;
    if (this.fullChecksMade >= fullChecks + Math.floor(this.checks.size / CLAIMS_PER_FULL_CHECK)) return null;
    this.fullChecksMade++;
    return check(false);
  }
}

async function* inBatches<Row extends AnswerRow>(rows: AsyncIterable<Row>): AsyncIterable<Row[]> {
  let batch: Row[] = [];
  let length = 0;
  for await (const row of rows) {
    length += "solution" in row ? (row.solution?.length ?? 0) : 0;
    if (batch.push(row) < BATCH_ROWS && length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export async function* gradeAnswers(
  kind: Kind,
  list: PuzzleList,
  rows: AsyncIterable<AnswerRow>,
  rules: GradingRules,
): AsyncIterable<GradedRow[]> {
  const finder = new PuzzleFinder(list);
  const claims = new UnsolvableClaims(kind, rules);
  // A puzzle's rows mostly come together, so the last puzzle is kept parsed.
  let last: Pick<ReadEntry, "position" | "puzzle"> = { position: 0, puzzle: null };
  function grade(row: AnswerRow, found: Found): GradedRow {
    if ("fault" in row) return { row, puzzle: null, check: rejection("syntax", row.fault) };
    if (typeof found === "string") return { row, puzzle: null, check: rejection("no-puzzle", found) };
    const { body, message } = found;
    const hasNone = row.solution === null && body !== null;
    if (hasNone && row.status !== "unsolvable") return { row, puzzle: found, check: withoutSolution(row) };
    if (found.position !== last.position)
      last = { position: found.position, puzzle: found.puzzle ?? (body === null ? null : kind.load(body)) };
    if (hasNone) {
      const rule = foreignRuleOf(kind, last.puzzle, row, rules.options);
      if (rule) {
        const words = `the row says that there is no solution with ${rule}, but it is graded by other rules`;
        return { row, puzzle: found, check: rejection("unfinished", words) };
      }
      const judged = claims.judge(found.hash, last.puzzle);
      return { row, puzzle: found, check: gradeOfClaim(judged), judged };
    }
    return {
      row,
      puzzle: found,
      check: checkAnswer(kind, { puzzle: last.puzzle, message }, row.solution ?? "", rules),
    };
  }
  for await (const batch of inBatches(rows)) {
    const found = await finder.find(batch.map((row) => ("fault" in row ? {} : row)));
    // Run lengths can make a short answer very long, so what was played may end a batch early.
    let graded: GradedRow[] = [];
    let length = 0;
    for (const [at, row] of batch.entries()) {
      const one = grade(row, found[at]);
      graded.push(one);
      length += (one.check.played ?? one.judged?.solution)?.length ?? 0;
      if (length < BATCH_LENGTH && at < batch.length - 1) continue;
      yield graded;
      [graded, length] = [[], 0];
    }
  }
}

/** Grades the solutions that a file stores with this puzzle. */
export function gradeStored(kind: Kind, entry: ReadEntry, rules: GradingRules): GradedRow[] {
  return storedAnswers(entry).map((row) => ({
    row,
    puzzle: entry,
    check: checkAnswer(kind, entry, row.solution ?? "", rules),
  }));
}
