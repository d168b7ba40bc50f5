// Users' own solvers: their declarations, their builds, and running them.
export { BuildFailure } from "./build-step.ts";
export { Builds } from "./builds.ts";
export { loadExternalSolvers } from "./config.ts";
export { type ExternalSolver, hasPlaceholder } from "./declaration.ts";
export { runExternal } from "./run.ts";
export { SolverFile } from "./solver-file.ts";
export { currentVersion, isInstalled } from "./version.ts";
