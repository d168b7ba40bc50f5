import {
  CLASSIC_HEIGHT,
  CLASSIC_WIDTH,
  type ClassicShape,
  classicBoard,
  classicCells,
  classicShapeOf,
  type Fault,
  type ReadBoard,
  touchingGroups,
} from "./board.ts";

const EMPTY = /^[.0]?$/;
const TYPE = /^[0-4]?$/;
const SOLDIER = /^[兵卒]$/;

function cellsLabelled(labels: string[], wanted: string): number[] {
  const cells: number[] = [];
  for (let cell = labels.indexOf(wanted); cell >= 0; cell = labels.indexOf(wanted, cell + 1)) cells.push(cell);
  return cells;
}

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

function readPieces(labels: string[]): ReadBoard | Fault {
  const pieces = [...new Set(labels)]
    .filter((label) => !EMPTY.test(label))
    .flatMap((label) => touchingGroups(cellsLabelled(labels, label), CLASSIC_WIDTH));
  const warnings = pieces
    .filter((cells) => classicShapeOf(cells) === null || (cells.length > 1 && SOLDIER.test(labels[cells[0]])))
    .map(
      ([first, ...rest]) =>
        `${rest.length + 1} touching cells labelled ${labels[first]} are one piece, at ${first >> 2},${first & 3}; ` +
        "if they are several, give each its own label",
    );
  const strays = labels.filter((label) => !TYPE.test(label));
  if (
    strays.every((label) => label === strays[0] && !/^\d+$/.test(label)) &&
    (strays.length === 1 || strays[0] === ".")
  ) {
    warnings.push(`"${strays[0]}" is no piece type, so the digits are read as labels; a grid of types has only 0 to 4`);
  }
  if (!labels.some((label) => EMPTY.test(label))) warnings.push("no cell is empty; write . or 0 for one that is");
  return classicBoard(pieces, warnings);
}

/** Reads a 4×5 grid of piece labels or of piece types. An empty string is an empty cell. */
export function readGrid(rows: string[][]): ReadBoard | Fault {
  const ragged = rows.findIndex((row) => row.length !== CLASSIC_WIDTH);
  if (ragged >= 0) {
    return { fault: `a row of a 4×5 board has ${CLASSIC_WIDTH} cells, not ${rows[ragged].length}`, row: ragged };
  }
  if (rows.length !== CLASSIC_HEIGHT) {
    const hint = rows.length > CLASSIC_HEIGHT ? "; a blank line separates boards" : "";
    return { fault: `a 4×5 board has ${CLASSIC_HEIGHT} rows, not ${rows.length}${hint}` };
  }
  const labels = rows.flat();
  return labels.every((label) => TYPE.test(label)) ? readTypes(labels) : readPieces(labels);
}
