export { type ExternalSolver, isInstalled, loadExternalSolvers } from "./config.ts";
export { type ExternalSettings, runExternal } from "./run.ts";
