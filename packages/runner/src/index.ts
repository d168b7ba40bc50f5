// Runs solvers in child processes, within their limits: the built-in ones, and users' own programs.

export { describeExternal, listSolvers, settle, startingMeasure } from "./catalogue.ts";
export {
  BuildFailure,
  Builds,
  currentVersion,
  type ExternalSolver,
  isInstalled,
  loadExternalSolvers,
  SolverFile,
} from "./external/index.ts";
export { describeMachine } from "./machine.ts";
export { type ProcessOptions, ProcessSlot, type Task } from "./process-slot.ts";
export type { Assignment } from "./protocol.ts";
export { completeResult, newProofPlace, type RunnerResult, removeProofs } from "./runner-result.ts";
export { type Processes, type SolveProgress, solveCollection } from "./solve-collection.ts";
