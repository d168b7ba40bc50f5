// Names that the library has been released with. Programs that use them keep working.

import type { SolutionCheck } from "./core/kind.ts";
import type { AttemptResult } from "./core/outcome.ts";
import type { SolverClaim } from "./core/solver.ts";

/** Another name for `SolverClaim`. */
export type Answer = SolverClaim;

/** Another name for `AttemptResult`. */
export type Outcome = AttemptResult;

/** Another name for `SolutionCheck`. */
export type Verdict = SolutionCheck;
