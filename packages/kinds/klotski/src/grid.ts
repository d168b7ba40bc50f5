// Reads a 4×5 grid, which holds either the types of its pieces or their labels.
import {
  CLASSIC_HEIGHT,
  CLASSIC_WIDTH,
  type ClassicShape,
  classicBoard,
  classicCells,
  classicShapeOf,
  type Fault,
  type ReadBoard,
} from "./board.ts";
import { cellsLabelled, hasArrows, readLabels } from "./labels.ts";

export type GridNotation = "pieces" | "types" | "arrows";
/** What a grid gave, and in which notation. */
export type ReadGrid = (ReadBoard | Fault) & { notation?: GridNotation };

const TYPE = /^[0-4]?$/;

/** Covers the cells with dominoes, each lying the first of these ways that leaves the rest coverable. */
function dominoes(cells: number[], ways: ClassicShape[]): number[][] | null {
  if (cells.length === 0) return [];
  for (const way of ways) {
    const domino = classicCells(way, cells[0]);
    if (!domino || !cells.includes(domino[1])) continue;
    const others = cells.filter((cell) => !domino.includes(cell));
    const rest = dominoes(others, ways);
    if (rest) return [domino, ...rest];
  }
  return null;
}

function readTypes(types: string[]): ReadBoard | Fault {
  const square = cellsLabelled(types, "1");
  if (classicShapeOf(square) !== "square") {
    return { fault: "in a grid of piece types, the cells marked 1 must form the one 2×2 target" };
  }
  const lying = dominoes(cellsLabelled(types, "2"), ["across", "upright"]);
  if (!lying) return { fault: "in a grid of piece types, the cells marked 2 must pair up into dominoes" };
  const upright = dominoes(cellsLabelled(types, "3"), ["upright"]);
  if (!upright) return { fault: "in a grid of piece types, the cells marked 3 must pair up into upright dominoes" };
  return classicBoard([square, ...lying, ...upright, ...cellsLabelled(types, "4").map((cell) => [cell])]);
}

/** A grid that would be one of types but for its dots, or for one slip, may have been meant as one. */
function readNearTypes(labels: string[], stray: string): ReadGrid {
  const read = readLabels(labels);
  const note = `"${stray}" is no piece type, so the digits are read as labels; a grid of types has only 0 to 4`;
  if ("board" in read) return { board: read.board, warnings: [...read.warnings, note] };
  const asTypes =
    stray === "." && !labels.includes("0") && labels.some((label) => /[34]/.test(label)) ? readTypes(labels) : null;
  return asTypes && "board" in asTypes ? { ...asTypes, notation: "types" } : { fault: `${read.fault} (${note})` };
}

/** Reads a 4×5 grid of piece labels or of piece types. An empty string is an empty cell. */
export function readGrid(rows: string[][], named?: GridNotation): ReadGrid {
  const ragged = rows.findIndex((row) => row.length !== CLASSIC_WIDTH);
  if (ragged >= 0) {
    return { fault: `a row of a 4×5 board has ${CLASSIC_WIDTH} cells, not ${rows[ragged].length}`, row: ragged };
  }
  if (rows.length !== CLASSIC_HEIGHT) {
    const hint = rows.length > CLASSIC_HEIGHT ? "; a blank line separates boards" : "";
    return { fault: `a 4×5 board has ${CLASSIC_HEIGHT} rows, not ${rows.length}${hint}` };
  }
  const labels = rows.flat();
  const strays = labels.filter((label) => !TYPE.test(label));
  if (named === "types") {
    const stray = strays.find((label) => label !== ".");
    return stray ? { fault: `"${stray}" is no piece type; a grid of types has only 0 to 4` } : readTypes(labels);
  }
  if (named) return readLabels(labels, named);
  if (strays.length === 0) return { ...readTypes(labels), notation: "types" };
  if (hasArrows(labels)) return { ...readLabels(labels), notation: "arrows" };
  const isNear = strays.every((label) => label === ".") || (strays.length === 1 && !/^\d+$/.test(strays[0]));
  return isNear ? readNearTypes(labels, strays[0]) : readLabels(labels);
}
