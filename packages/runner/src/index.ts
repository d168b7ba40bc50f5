// Runs solvers in child processes, within their limits: the built-in ones, and users' own programs.

export { describeExternal, listSolvers, settle, startingMeasure } from "./catalogue.ts";
export {
  BuildFailure,
  Builds,
  type ExternalSolver,
  hasPlaceholder,
  isInstalled,
  loadExternalSolvers,
  SolverFile,
} from "./external/index.ts";
export { Lane, type LaneOptions, type Task } from "./lane.ts";
export { describeMachine } from "./machine.ts";
export type { Assignment } from "./protocol.ts";
export { newProofPlace, removeProofs, type SignedResult, sign } from "./signed-result.ts";
export { solveAll } from "./solve-all.ts";
