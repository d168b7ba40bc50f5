// The solvers that Sokoban offers. The first is the default.
import type { Solver } from "@solveyard/solver";
import { auto } from "./auto/index.ts";
import { bfs } from "./bfs.ts";
import type { Level } from "./level.ts";
import { optimalMoves, optimalPushes } from "./optimal/index.ts";
import { optimize } from "./optimize/index.ts";
import { satSolver } from "./sat/index.ts";

export const SOKOBAN_SOLVERS: readonly Solver<Level>[] = [auto, optimalPushes, optimalMoves, bfs, satSolver, optimize];
