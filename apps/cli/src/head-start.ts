// Starts the first solver process of `solve` at once, so that it and the command load their code side by side.
import { SolverProcess } from "@solveyard/runner/process";
import { INSTALLATION } from "./installation.ts";

export const IS_SOLVE = process.argv[2] === "solve";

/** Whoever uses one takes it off the list. They know the built-in kinds only. */
export const STARTED_AHEAD = IS_SOLVE ? [new SolverProcess(INSTALLATION.solverProcess, [])] : [];
