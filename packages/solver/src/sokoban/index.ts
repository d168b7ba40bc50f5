import type { Kind } from "../core/kind.ts";
import { auto } from "./auto/index.ts";
import { bfs } from "./bfs.ts";
import { checkSolution, replayMoves } from "./check.ts";
import { SOK_EXPORT } from "./export.ts";
import { factsOf } from "./facts.ts";
import { type Level, loadLevel, printLevel } from "./level.ts";
import { optimalMoves, optimalPushes } from "./optimal/index.ts";
import { CIRCULAR } from "./options.ts";
import { detectLevels, readLevels } from "./read/index.ts";
import { encodeLevel, satSolver } from "./sat/index.ts";

export const sokoban: Kind<Level> = {
  name: "sokoban",
  label: "Sokoban",
  extension: "xsb",
  measures: ["pushes", "moves"],
  ruleOptions: [CIRCULAR.name],
  detect: detectLevels,
  parse: readLevels,
  print: printLevel,
  load: loadLevel,
  facts: factsOf,
  check: checkSolution,
  draw: (level, solution) => printLevel(replayMoves(level, solution ?? "").position).trimEnd(),
  solvers: [auto, optimalPushes, optimalMoves, bfs, satSolver],
  baselineSolver: "bfs",
  exportFormats: [SOK_EXPORT],
  encode: encodeLevel,
};
