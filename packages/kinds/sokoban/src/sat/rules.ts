// Works out which pushes a plan may use, and which squares never hold boxes together, before any step is encoded.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { Pairs } from "./pairs.ts";

/** A push that a solution may make. */
export interface Action {
  push: number;
  /** The squares, besides those ahead and behind, on which a box rules the push out. */
  barredBy: number[];
}

/** What holds at every step of a level's plan. */
export interface Rules {
  board: Board;
  actions: Action[];
  /** Sets of squares that never all hold a box at once. */
  exclusions: number[][];
}

/** The pushes with floor behind the box and a live square ahead. No solution puts a box on a dead square. */
function livePushes({ board, dead }: Distances): number[] {
  const { size, next, wall } = board;
  return [...Array(4 * size).keys()].filter((push) => next[push ^ 2] !== wall && !dead[next[push]]);
}

/** The floor of each 2×2 block that has a square off goal. If boxes fill it, none of them can ever move again. */
function freezingBlocks({ level, squareOf, wall, isGoal }: Board): number[][] {
  const { squares, width } = level;
  return [...Array(squares.length - width - 1).keys()]
    .map((cell) => [cell, cell + 1, cell + width, cell + width + 1].map((corner) => squareOf[corner]))
    .map((block) => block.filter((square) => square !== wall))
    .filter((floor) => floor.some((square) => !isGoal[square]));
}

/** The push as an action, or none if it goes with no place of a second box. */
function actionsOf(push: number, { next }: Board, pairs: Pairs): Action[] {
  const [behind, from, to] = [next[push ^ 2], push >> 2, next[push]];
  const side = (push & 3) ^ 2;
  // A box that one of the two squares excludes outright needs no further clause.
  const others = pairs.partners(from).filter((other) => other !== behind && pairs.allowsAnywhere(to, other));
  const barredBy = others.filter((other) => !pairs.allows(from, other, side) || !pairs.allows(to, other, side));
  return barredBy.length < others.length ? [{ push, barredBy }] : [];
}

export function planningRules(distances: Distances, budget: Budget): Rules {
  const { board, dead } = distances;
  const pushes = livePushes(distances);
  const blocks = freezingBlocks(board);
  const pairs = Pairs.of(distances, budget);
  if (pairs === null) return { board, actions: pushes.map((push) => ({ push, barredBy: [] })), exclusions: blocks };
  return {
    board,
    actions: pushes.flatMap((push) => (dead[push >> 2] ? [] : actionsOf(push, board, pairs))),
    exclusions: [...blocks.filter((block) => block.length > 2), ...pairs.exclusions()],
  };
}
