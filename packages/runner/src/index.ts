export { type DeclaredSolver, listSolvers, settle } from "./catalogue.ts";
export { type ExternalSolver, isInstalled, loadExternalSolvers } from "./external/index.ts";
export { Lane, type LaneOptions, signInAbsence, type Task } from "./lane.ts";
export { describeMachine } from "./machine.ts";
export type { Assignment } from "./protocol.ts";
export { solveAll } from "./solve-all.ts";
