// Reads a 4×5 grid whose cells hold labels. People label pieces, or kinds of piece, and mark empty cells in many ways.
// Where the grid itself does not show which was meant, it is refused with both readings, since a solver would go on to
// prove something about the wrong board.
import {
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
/** Other marks for an empty cell. Each could be a label too, so it counts only where nothing else is empty. */
const MAYBE_EMPTY = /^([-_@·□○空]|-1)$/;
const NAME = /^[\p{L}\d]+$/u;
const ARROW = /^[\^<>]$/;
/** The Chinese game has four soldiers of one name, and each is a single. */
const SOLDIER = /^[兵卒]$/;
/** The two halves of a domino that is drawn with arrows. */
const ARROW_PAIRS: readonly { way: ClassicShape; first: string; second: RegExp; rule: string }[] = [
  { way: "upright", first: "^", second: /^v$/i, rule: "^ must stand over a v, and each v under a ^" },
  { way: "across", first: "<", second: /^>$/, rule: "< must stand before a >, and each > after a <" },
];

export function cellsLabelled(labels: readonly string[], wanted: string): number[] {
  const cells: number[] = [];
  for (let cell = labels.indexOf(wanted); cell >= 0; cell = labels.indexOf(wanted, cell + 1)) cells.push(cell);
  return cells;
}

function placeOf(cell: number): string {
  return `${Math.floor(cell / CLASSIC_WIDTH)},${cell % CLASSIC_WIDTH}`;
}

/** The grid with its empty cells made empty strings. */
function withEmptyCells(labels: readonly string[], warnings: string[]): string[] | Fault {
  const marks = [...new Set(labels)].filter((label) => label !== "" && !NAME.test(label) && !ARROW.test(label));
  const rival = labels.find((label) => label === "." || MAYBE_EMPTY.test(label));
  if (rival && labels.includes("0")) {
    return {
      fault: `0 may be an empty cell, or a piece with "${rival}" for empty; use . for empty and letters for pieces`,
    };
  }
  if (labels.some((label) => EMPTY.test(label))) return labels.map((label) => (EMPTY.test(label) ? "" : label));
  if (!rival || marks.some((mark) => mark !== rival) || cellsLabelled(labels, rival).length !== 2) return [...labels];
  warnings.push(`no cell holds . or 0, so "${rival}" is read as empty`);
  return labels.map((label) => (label === rival ? "" : label));
}

/** Takes the dominoes that are drawn with arrows out of the grid. Without a `^`, a `v` is a label like any other. */
function takeArrowDominoes(labels: string[]): number[][] | Fault {
  const dominoes: number[][] = [];
  for (const { way, first, second, rule } of ARROW_PAIRS) {
    const [firsts, seconds] = [cellsLabelled(labels, first), labels.filter((label) => second.test(label))];
    if (firsts.length === 0 || seconds.length === 0) continue;
    const pairs = firsts.map((cell) => classicCells(way, cell) ?? []).filter(([, cell]) => second.test(labels[cell]));
    if (pairs.length !== firsts.length || pairs.length !== seconds.length) return { fault: `each ${rule}` };
    for (const cell of pairs.flat()) labels[cell] = "";
    dominoes.push(...pairs);
  }
  return dominoes;
}

function piecesLabelled(label: string, cells: number[], warnings: string[]): number[][] | Fault {
  const groups = touchingGroups(cells, CLASSIC_WIDTH);
  if (SOLDIER.test(label) || groups.some((group) => group.length === 1)) return cells.map((cell) => [cell]);
  const odd = groups.find((group) => classicShapeOf(group) === null);
  if (!odd) return groups;
  const these = `${odd.length} touching cells labelled ${label}`;
  const remedy = "give each piece its own label";
  // A label that stands in several places names a kind of piece, and two of a kind may touch.
  if (groups.length > 1) return { fault: `the ${these} at ${placeOf(odd[0])} may be one piece or several; ${remedy}` };
  warnings.push(`${these} are one piece, at ${placeOf(odd[0])}; if they are several, give each its own label`);
  return groups;
}

export function readLabels(written: readonly string[]): ReadBoard | Fault {
  const warnings: string[] = [];
  const labels = withEmptyCells(written, warnings);
  if ("fault" in labels) return labels;
  const pieces = takeArrowDominoes(labels);
  if ("fault" in pieces) return pieces;
  for (const label of new Set(labels)) {
    const found = label === "" ? [] : piecesLabelled(label, cellsLabelled(labels, label), warnings);
    if ("fault" in found) return found;
    pieces.push(...found);
  }
  return classicBoard(pieces, warnings);
}
