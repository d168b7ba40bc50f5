// The part of the library that needs nothing of Node's. It is all that a browser gets.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import type { Kind } from "@solveyard/solver";

export type {
  AttemptResult,
  AttemptSettings,
  Budget,
  CheckRules,
  Facts,
  Kind,
  OptionSpec,
  Options,
  Reading,
  ReadLimits,
  ReadSettings,
  SearchContext,
  SolutionCheck,
  Solver,
  SolverClaim,
  TextSource,
  UnsolvableCheck,
} from "@solveyard/solver";
export { attempt, Fit, textSource } from "@solveyard/solver";

/** The built-in kind of this name. */
export function findKind(name: string): Kind | undefined {
  return BUILT_IN.find(name);
}
