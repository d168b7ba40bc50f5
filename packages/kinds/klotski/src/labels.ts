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
const ARROW = /^[\^<>↑↓←→⬆⬇⬅➡▲▼◀▶◄►△▽◁▷∧∨]$/;
/** The label that the notation of arrows gives every single. */
const ARROW_SINGLE = "2";
const SINGLES_OR_PIECE = "say which with --notation arrows or --notation pieces";
/** The Chinese game has four soldiers of one name, and each is a single. */
const SOLDIER = /^[兵卒]$/;
/** The two halves of a domino that is drawn with arrows. */
const ARROW_PAIRS: readonly { way: ClassicShape; first: RegExp; second: RegExp; rule: string }[] = [
  { way: "upright", first: /^[\^↑⬆▲△∧]$/, second: /^[v↓⬇▼▽∨]$/i, rule: "^ must stand over a v, and each v under a ^" },
  { way: "across", first: /^[<←⬅◀◄◁]$/, second: /^[>→➡▶►▷]$/, rule: "< must stand before a >, and each > after a <" },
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
    if (!labels.some((label) => first.test(label))) continue;
    const firsts = [...labels.keys()].filter((cell) => first.test(labels[cell]));
    const seconds = labels.filter((label) => second.test(label));
    // With no other half, an arrow may label whole pieces. But alone it is half of one, and no single.
    if (seconds.length === 0 && !hasLoneCell(touchingGroups(firsts, CLASSIC_WIDTH))) continue;
    const pairs = firsts.map((cell) => classicCells(way, cell) ?? []).filter(([, cell]) => second.test(labels[cell]));
    if (pairs.length !== firsts.length || pairs.length !== seconds.length) return { fault: `each ${rule}` };
    for (const cell of pairs.flat()) labels[cell] = "";
    dominoes.push(...pairs);
  }
  return dominoes;
}

/** The cells that have one label, in the groups that touch. */
interface Labelled {
  label: string;
  groups: number[][];
  /** Whether each of its cells is a piece. */
  singles: boolean;
}

function hasLoneCell(groups: readonly number[][]): boolean {
  return groups.some((group) => group.length === 1);
}

function isSquare({ groups, singles }: Labelled): boolean {
  return !singles && groups.length === 1 && classicShapeOf(groups[0]) === "square";
}

function labelledIn(labels: readonly string[]): Labelled[] {
  return [...new Set(labels)]
    .filter((label) => label !== "")
    .map((label) => {
      const groups = touchingGroups(cellsLabelled(labels, label), CLASSIC_WIDTH);
      return { label, groups, singles: SOLDIER.test(label) || hasLoneCell(groups) };
    });
}

/** Arrows draw the dominoes, so what is left is the 2×2 and singles. Four singles may stand in a square too. */
function markSingles(all: Labelled[], isNamed: boolean): void {
  const target = all.find((one) => isSquare(one) && one.label !== ARROW_SINGLE) ?? all.find(isSquare);
  for (const one of all) one.singles ||= one !== target && (isNamed || one.label === ARROW_SINGLE);
}

/**
 * Where labels name kinds of piece, singles that all happen to touch look just like larger pieces. Gives the label that
 * may mark such singles. There is none once the singles are known to have another.
 */
function doubtedLabel(all: readonly Labelled[], drawsArrows: boolean): Labelled | undefined {
  if (all.some((one) => one.singles)) return undefined;
  const others = all.filter((one) => !isSquare(one));
  // A grid of only 1 and 2 is in the notation of arrows if it has no domino.
  if (drawsArrows || (all.length === 2 && others[0]?.label === ARROW_SINGLE)) return others[0];
  // If one label names a kind, no other label names that kind too.
  const shares = (one: Labelled, other: Labelled): boolean =>
    one !== other && one.groups.some((a) => other.groups.some((b) => classicShapeOf(a) === classicShapeOf(b)));
  const areDominoes = others.every(({ groups }) => groups.every((group) => group.length === 2));
  return others.find((one) => areDominoes && one.groups.length > 1 && others.some((other) => shares(one, other)));
}

function piecesOf({ label, groups, singles }: Labelled, warnings: string[]): number[][] | Fault {
  if (singles) return groups.flat().map((cell) => [cell]);
  const odd = groups.find((group) => classicShapeOf(group) === null);
  if (!odd) return groups;
  const these = `${odd.length} touching cells labelled ${label}`;
  const remedy = "give each piece its own label";
  // A label that stands in several places names a kind of piece, and two of a kind may touch.
  if (groups.length > 1) return { fault: `the ${these} at ${placeOf(odd[0])} may be one piece or several; ${remedy}` };
  warnings.push(`${these} are one piece, at ${placeOf(odd[0])}; if they are several, give each its own label`);
  return groups;
}

/** Whether some domino is drawn with arrows. */
export function hasArrows(labels: readonly string[]): boolean {
  const has = (half: RegExp): boolean => labels.some((label) => half.test(label));
  return ARROW_PAIRS.some(({ first, second }) => has(first) && has(second));
}

/** `named` is the notation that the user gave, which settles whether cells that touch are singles. */
export function readLabels(written: readonly string[], named?: "pieces" | "arrows"): ReadBoard | Fault {
  const warnings: string[] = [];
  const labels = withEmptyCells(written, warnings);
  if ("fault" in labels) return labels;
  const pieces = takeArrowDominoes(labels);
  if ("fault" in pieces) return pieces;
  const all = labelledIn(labels);
  const drawsArrows = pieces.length > 0;
  if (named ? named === "arrows" : drawsArrows) markSingles(all, named !== undefined);
  const doubted = named ? undefined : doubtedLabel(all, drawsArrows);
  if (doubted) {
    const remedy = drawsArrows || all.length === 2 ? SINGLES_OR_PIECE : "give each piece its own label";
    return { fault: `the touching cells labelled ${doubted.label} may be singles or larger pieces; ${remedy}` };
  }
  for (const one of all) {
    const found = piecesOf(one, warnings);
    if ("fault" in found) return found;
    pieces.push(...found);
  }
  return classicBoard(pieces, warnings);
}
