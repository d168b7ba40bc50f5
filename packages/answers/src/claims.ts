// Grades the claim that a puzzle has no solution.
import {
  type AttemptResult,
  judge,
  type Kind,
  type Options,
  type SolutionCheck,
  type UnsolvableCheck,
} from "@solveyard/solver";
import type { Answer } from "./row.ts";
import type { GradingRules } from "./rules.ts";
import { answerIn } from "./wording.ts";

const SAYS_UNSOLVABLE = /^(?:s +)?(?:unsat(?:isfiable)?|unsolvable)\.?$/i;
/** A pipe may stay open for days, so the checks that are remembered must not pile up. */
const CHECKS_KEPT = 100_000;
/** Where full checks are limited, this many claims earn one more. That about doubles the cost of their brief checks. */
const CLAIMS_PER_FULL_CHECK = 100;
const BRIEFLY_CHECKED =
  "another program says that there is no solution; among so many hard claims, the checker had only a brief look at this one";

export function saysUnsolvable(solution: string, lenient = false): boolean {
  return SAYS_UNSOLVABLE.test(answerIn(solution, lenient).trim());
}

/** The claim that there is no solution is a valid answer just when the checker has confirmed it. */
export function gradeOfClaim({ status, evidence, message }: AttemptResult): SolutionCheck {
  if (status !== "unsolvable") return { valid: false, reason: "refuted", message };
  return evidence === "checked" ? { valid: true, message } : { valid: false, reason: "unfinished", message };
}

/** A rule that the row was made under and that does not hold here, if that makes a difference to the puzzle. */
export function foreignRuleOf(
  kind: Kind,
  puzzle: unknown,
  { options: own = {} }: Answer,
  options: Options,
): string | null {
  const inForce = (name: string): unknown =>
    options[name] ?? kind.solvers.flatMap((solver) => solver.options).find((spec) => spec.name === name)?.default;
  const name = kind.ruleOptions?.find(
    (rule) => typeof own[rule] === typeof inForce(rule) && own[rule] !== inForce(rule),
  );
  return name && (kind.rulesAffect?.(puzzle) ?? true) ? `${name}=${own[name]}` : null;
}

/** Judges the rows that call their puzzle unsolvable. A test can take seconds, so each puzzle gets only one. */
export class UnsolvableClaims {
  private readonly checks = new Map<string | null, UnsolvableCheck | null>();
  private tested = 0;
  private fullChecksMade = 0;

  constructor(
    private readonly kind: Kind,
    private readonly rules: GradingRules,
  ) {}

  judge(hash: string | null, puzzle: unknown): AttemptResult {
    const { kind, rules, checks } = this;
    if (checks.size === CHECKS_KEPT) checks.clear();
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
    this.tested++;
    if (fullChecks === undefined) return check(false);
    const early = check(true);
    if (early.finding !== "unknown") return early;
    if (this.fullChecksMade >= fullChecks + Math.floor(this.tested / CLAIMS_PER_FULL_CHECK)) return null;
    this.fullChecksMade++;
    return check(false);
  }
}
