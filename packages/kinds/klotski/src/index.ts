// Klotski as a kind: its reader, checker and solvers, put together.
import type { Facts, Kind } from "@solveyard/solver";
import { type Board, shapeKey, Terrain } from "./board.ts";
import { checkSolution, replaySolution } from "./check.ts";
import { detectBoards } from "./detect.ts";
import { loadBoard, printBoard } from "./print.ts";
import { NOTATIONS, parseBoards } from "./read.ts";
import { shapeOf } from "./shape.ts";
import { KLOTSKI_SOLVERS } from "./solvers.ts";
import { KLOTSKI_EDITS } from "./study/edits.ts";
import { KLOTSKI_GENERATOR } from "./study/generator.ts";
import { KLOTSKI_PLAY } from "./study/play.ts";
import { checkNoSolution } from "./unsolvable.ts";

function factsOf({ width, height, walled, terrain, pieces }: Board): Facts {
  const covered = pieces.reduce((total, cells) => total + cells.length, 0);
  const open = terrain.filter((ground) => ground === Terrain.floor || ground === Terrain.goal).length;
  const shapes = new Set(pieces.map((cells) => shapeKey(cells, width))).size;
  return { width, height, walled, pieces: pieces.length, shapes, emptyCells: open - covered };
}

export const klotski: Kind<Board> = {
  name: "klotski",
  label: "Klotski",
  extension: "txt",
  measures: ["moves", "steps"],
  notations: NOTATIONS,
  detect: detectBoards,
  parse: parseBoards,
  print: (board) => printBoard(board),
  load: loadBoard,
  shape: shapeOf,
  facts: factsOf,
  check: checkSolution,
  checkUnsolvable: checkNoSolution,
  draw: (board, solution) => printBoard(board, replaySolution(board, solution ?? "").pieces).trimEnd(),
  solvers: KLOTSKI_SOLVERS,
  play: KLOTSKI_PLAY,
  edits: KLOTSKI_EDITS,
  generator: KLOTSKI_GENERATOR,
};
