// Users' own solvers: their declarations, their builds, and running them.
export { BuildFailure, Builds, isRevision } from "./builds.ts";
export { loadExternalSolvers } from "./config.ts";
export { type ExternalSolver, hasPlaceholder } from "./declaration.ts";
export { runExternal } from "./run.ts";
export { SolverFile } from "./solver-file.ts";
export { isInstalled } from "./version.ts";
