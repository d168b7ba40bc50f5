// Runs the first solver of the given configuration, for a test that kills this process.

import { BUILT_IN } from "@solveyard/built-in-kinds";
import { loadExternalSolvers, runExternal } from "../index.ts";

const [solver] = loadExternalSolvers(BUILT_IN, process.argv[2]);
const kind = BUILT_IN.find("sat");
const limits = { timeMs: 60_000, memoryBytes: Infinity, states: Infinity };
await runExternal(solver, kind, kind.load("p cnf 0 0\n"), { limits, seed: 1, signal: new AbortController().signal });
