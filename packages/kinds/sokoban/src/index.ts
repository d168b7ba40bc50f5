// Sokoban as a kind: its reader, checker, solvers and export format, put together.
import type { Kind } from "@solveyard/solver";
import { checkSolution } from "./check.ts";
import { drawLevel } from "./draw.ts";
import { SOK_EXPORT } from "./export.ts";
import { factsOf } from "./facts.ts";
import { type Level, loadLevel, printLevel } from "./level.ts";
import { CIRCULAR } from "./options.ts";
import { detectLevels, NOTATIONS, readLevels } from "./read/index.ts";
import { checkSymbols } from "./read/symbols.ts";
import { foreignFormatOf } from "./read/variants.ts";
import { encodeLevel } from "./sat/index.ts";
import { shapeOf } from "./shape.ts";
import { SOKOBAN_SOLVERS } from "./solvers.ts";
import { SOKOBAN_EDITS } from "./study/edits.ts";
import { SOKOBAN_GENERATOR } from "./study/generator.ts";
import { SOKOBAN_PLAY } from "./study/play.ts";
import { checkUnsolvable } from "./unsolvable/index.ts";

export const sokoban: Kind<Level> = {
  name: "sokoban",
  label: "Sokoban",
  extension: "xsb",
  measures: ["pushes", "moves"],
  ruleOptions: [CIRCULAR.name],
  rulesAffect: (level) => checkSolution(level, "", {}).valid,
  notations: NOTATIONS,
  foreignFormat: foreignFormatOf,
  detect: detectLevels,
  parse: readLevels,
  checkSymbols,
  print: printLevel,
  load: loadLevel,
  shape: shapeOf,
  facts: factsOf,
  check: checkSolution,
  checkUnsolvable,
  draw: drawLevel,
  solvers: SOKOBAN_SOLVERS,
  baselineSolver: "bfs",
  play: SOKOBAN_PLAY,
  edits: SOKOBAN_EDITS,
  generator: SOKOBAN_GENERATOR,
  exportFormats: [SOK_EXPORT],
  encode: encodeLevel,
};
