// The rules by which answers are graded: as a user asks for them, and once they have been checked against a kind.
import { type GradeChoice, Refusal } from "@solveyard/contracts";
import { type CheckRules, type Kind, type Measure, type Options, resolveOptions } from "@solveyard/solver";
import type { WorkAllowance } from "./allowance.ts";
import { type Actions, parseActions } from "./wording.ts";

/** What keeps one request to a server from costing much more than its size. */
export interface GradingBounds {
  /** How many claims of `unsolvable` may get the checker's full effort at first. Many claims earn more. */
  fullChecks?: number;
  /** What the searches of `analyze` draw on. Without it, each answer gets their full effort. */
  allowance?: WorkAllowance;
}

export interface AskedRules extends GradeChoice, GradingBounds {
  options?: Options | undefined;
}

export interface GradingRules extends CheckRules, GradingBounds {
  options: Options;
  actions?: Actions | undefined;
  maxMoves?: number | undefined;
  analyze?: boolean | undefined;
  /** The measure of `remaining`. */
  by?: Measure | undefined;
  withPuzzle?: boolean | undefined;
}

/** The options, checked against those of any of the kind's solvers. */
export function optionsOf(kind: Kind, given: Options | undefined): Options {
  const specs = new Map(kind.solvers.flatMap((solver) => solver.options).map((spec) => [spec.name, spec]));
  const resolved = resolveOptions([...specs.values()], given ?? {});
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  return resolved.options;
}

export function rulesFor(kind: Kind, asked: AskedRules): GradingRules {
  const { measures = [] } = kind;
  const { lenient = false, maxMoves, analyze, by = measures[0], withPuzzle, fullChecks, allowance } = asked;
  if (asked.by !== undefined && !measures.includes(by))
    throw new Refusal("invalid", `${kind.label} has no measure "${by}" (it has: ${measures.join(", ") || "none"})`);
  if (maxMoves !== undefined && !(Number.isInteger(maxMoves) && maxMoves >= 0))
    throw new Refusal("invalid", "maxMoves must be a whole number");
  const actions = asked.actions === undefined ? undefined : parseActions(kind, asked.actions);
  const options = optionsOf(kind, asked.options);
  return { options, lenient, actions, maxMoves, analyze, by, withPuzzle, fullChecks, allowance };
}
