// Prepares a board for search. A place is one position of one shape of piece, and a layout is a list of places.
import type { Budget } from "@solveyard/solver";
import { type Board, shapeKey, Terrain } from "../board.ts";

/** Up, down, left and right, in that order. */
export const DIRECTIONS = 4;
/** The number of the target among the pieces of a layout, and of its group. */
export const TARGET = 0;
export const NOWHERE = -1;
/** The first bit of a set of cells stands for no cell, and so can stand for every wall. */
export const RESERVED_BIT = 1;
/** What a place costs while it is held in plain arrays, and what each word of its mask adds. */
const PLACE_BYTES = 160;
const MASK_WORD_BYTES = 24;

/** Interchangeable pieces: those of one shape, or the target alone. Their places are `first` to `first + size`. */
export interface Group {
  first: number;
  size: number;
  /** Where the pieces start, in rising order. */
  starts: number[];
}

/** Every place that a piece could reach on the empty board, numbered group by group. The target's group is first. */
export interface Places {
  groups: Group[];
  /** The first cell of a piece at each place. */
  cells: Int32Array;
  /** For each place and direction, the place that a step leads to, or `NOWHERE`. */
  neighbours: Int32Array;
  /** The length of a set of cells, in 32-bit words. */
  words: number;
  /** The cells that a place covers are the pairs of word and bits from `maskStarts[place]` to the next place's. */
  maskStarts: Int32Array;
  masks: Int32Array;
  /** For each of the target's places, the fewest steps to the goal on the empty board, or `NOWHERE`. */
  distances: Int32Array;
}

interface ShapePlaces {
  offsets: number[];
  /** In reading order. */
  firstCells: number[];
  starts: number[];
  /** The first cell after a step, or `NOWHERE`. */
  step(first: number, direction: number): number;
}

function placesOfShape(board: Board, members: number[], budget: Budget): ShapePlaces {
  const { width, terrain } = board;
  const shape = board.pieces[members[0]];
  const offsets = shape.map((cell) => cell - shape[0]);
  const shifts = [-width, width, -1, 1];
  const edges = [NOWHERE, NOWHERE, 0, width - 1];
  const mayCover = (cell: number): boolean =>
    cell >= 0 &&
    cell < terrain.length &&
    terrain[cell] !== Terrain.wall &&
    (terrain[cell] !== Terrain.gate || members[0] === board.target);
  const step = (first: number, direction: number): number => {
    budget.work(1 + (offsets.length >> 4));
    const next = first + shifts[direction];
    const fits = offsets.every((offset) => (first + offset) % width !== edges[direction] && mayCover(next + offset));
    return fits ? next : NOWHERE;
  };
  const starts = members.map((piece) => board.pieces[piece][0]);
  const reached = new Set(starts);
  for (const first of reached) {
    budget.hold(PLACE_BYTES);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const next = step(first, direction);
      if (next !== NOWHERE) reached.add(next);
    }
  }
  return { offsets, firstCells: [...reached].sort((a, b) => a - b), starts, step };
}

function groupedPieces(board: Board): number[][] {
  const byShape = new Map<string, number[]>([["target", []]]);
  for (const [piece, cells] of board.pieces.entries()) {
    const key = piece === board.target ? "target" : shapeKey(cells, board.width);
    if (byShape.has(key)) byShape.get(key)?.push(piece);
    else byShape.set(key, [piece]);
  }
  return [...byShape.values()];
}

/** Gives a bit to each cell that a piece other than the target can cover. The target meets nothing on any other. */
function contestedBits(board: Board, others: ShapePlaces[], budget: Budget): { bits: Int32Array; count: number } {
  const contested = new Uint8Array(board.terrain.length);
  for (const { offsets, firstCells } of others) {
    for (const first of firstCells) {
      budget.work(1 + (offsets.length >> 4));
      for (const offset of offsets) contested[first + offset] = 1;
    }
  }
  let count = 1;
  const bits = Int32Array.from(contested, (flag) => (flag ? count++ : NOWHERE));
  return { bits, count };
}

function maskOf(first: number, offsets: number[], bits: Int32Array): number[] {
  const mask: number[] = [];
  for (const offset of offsets) {
    const bit = bits[first + offset];
    if (bit === NOWHERE) continue;
    if (mask.at(-2) !== bit >> 5) mask.push(bit >> 5, 0);
    mask[mask.length - 1] |= 1 << bit;
  }
  return mask;
}

function goalDistances(board: Board, { offsets, firstCells }: ShapePlaces, neighbours: number[]): Int32Array {
  const onGoal = (first: number): boolean => offsets.every((offset) => board.terrain[first + offset] === Terrain.goal);
  const distances = Int32Array.from(firstCells, (first) => (onGoal(first) ? 0 : NOWHERE));
  const queue = [...distances.keys()].filter((place) => distances[place] === 0);
  for (const place of queue) {
    for (const next of neighbours.slice(place * DIRECTIONS, (place + 1) * DIRECTIONS)) {
      if (next === NOWHERE || distances[next] !== NOWHERE) continue;
      distances[next] = distances[place] + 1;
      queue.push(next);
    }
  }
  return distances;
}

export function findPlaces(board: Board, budget: Budget): Places {
  const shapes = groupedPieces(board).map((members) => placesOfShape(board, members, budget));
  const { bits, count } = contestedBits(board, shapes.slice(1), budget);
  const groups: Group[] = [];
  const cells: number[] = [];
  const neighbours: number[] = [];
  const maskStarts = [0];
  const masks: number[] = [];
  for (const { offsets, firstCells, starts, step } of shapes) {
    const placeOf = new Map(firstCells.map((first, rank) => [first, cells.length + rank]));
    const place = (first: number): number => placeOf.get(first) ?? NOWHERE;
    groups.push({ first: cells.length, size: firstCells.length, starts: starts.map(place) });
    for (const first of firstCells) {
      cells.push(first);
      for (let direction = 0; direction < DIRECTIONS; direction++) neighbours.push(place(step(first, direction)));
      const mask = maskOf(first, offsets, bits);
      budget.hold((mask.length / 2) * MASK_WORD_BYTES);
      maskStarts.push(masks.push(...mask));
    }
  }
  return {
    groups,
    cells: Int32Array.from(cells),
    neighbours: Int32Array.from(neighbours),
    words: Math.ceil(count / 32),
    maskStarts: Int32Array.from(maskStarts),
    masks: Int32Array.from(masks),
    distances: goalDistances(board, shapes[0], neighbours),
  };
}

/** The layout that a board starts in. */
export function startOf({ groups }: Places): Int32Array {
  return Int32Array.from(groups.flatMap((group) => group.starts));
}
