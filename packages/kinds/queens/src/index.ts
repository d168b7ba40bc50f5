// N-Queens as a kind: its reader, checker and solvers, put together.
import type { Facts, Kind } from "@solveyard/solver";
import { checkPlacement } from "./check.ts";
import { drawQueens } from "./draw.ts";
import { freeColumns, printQueens, type Queens } from "./puzzle.ts";
import { detectQueens, loadQueens, NOTATIONS, parseQueens } from "./read.ts";
import { auto, backtracking } from "./search/complete.ts";
import { lateAcceptance } from "./search/late-acceptance.ts";
import { minConflicts } from "./search/min-conflicts.ts";
import { tabu } from "./search/tabu.ts";
import { checkNoPlacement } from "./unsolvable.ts";

/** A search space with fewer digits than this is written out. */
const EXACT_DIGITS = 10;

/** Each queen that is not pinned may take any row. */
function factsOf(puzzle: Queens): Facts {
  const { size, pins, starts } = puzzle;
  const free = freeColumns(puzzle);
  const searchSpaceLog10 = free * Math.log10(size);
  return {
    size,
    pinned: pins.rows.length,
    startingRows: starts.rows.length,
    searchSpace: searchSpaceLog10 < EXACT_DIGITS ? String(size ** free) : `10^${Math.floor(searchSpaceLog10)}`,
    searchSpaceLog10,
  };
}

export const queens: Kind<Queens> = {
  name: "queens",
  label: "N-Queens",
  extension: "txt",
  notations: NOTATIONS,
  detect: detectQueens,
  parse: parseQueens,
  print: printQueens,
  load: loadQueens,
  facts: factsOf,
  check: checkPlacement,
  checkUnsolvable: checkNoPlacement,
  draw: drawQueens,
  solvers: [auto, minConflicts, tabu, lateAcceptance, backtracking],
};
