// Works out which pushes a plan may use, and which squares never hold boxes together, before any step is encoded.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { Groups } from "./groups.ts";

/** Each step repeats the rules, so triples are left out where they would make more clauses than this. */
const MAX_CLAUSES_WITH_TRIPLES = 3000;

/** A push that a solution may make. */
export interface Action {
  push: number;
  /** Sets of squares, besides those ahead and behind, that rule the push out when boxes fill them. */
  barredBy: number[][];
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

/** Each two of these rising squares, the lower first. */
function pairsOf(squares: number[]): number[][] {
  return squares.flatMap((second, at) => squares.slice(0, at).map((first) => [first, second]));
}

/** The squares on which a second box may go with one on this live square. */
function partnersOf(square: number, pairs: Groups): number[] {
  return pairs.live.filter((other) => pairs.allowsAnywhere([square, other]));
}

/** The push as an action, or none if it goes with no place of a second box. */
function actionsOf(push: number, { next }: Board, pairs: Groups, triples: Groups | null): Action[] {
  const [behind, from, to] = [next[push ^ 2], push >> 2, next[push]];
  const side = (push & 3) ^ 2;
  const fits = (groups: Groups, others: number[]): boolean =>
    groups.allows([from, ...others], side) && groups.allows([to, ...others], side);
  // Boxes that one of the two squares excludes outright need no further clause.
  const occurs = (groups: Groups, others: number[]): boolean =>
    groups.allowsAnywhere([from, ...others]) && groups.allowsAnywhere([to, ...others]);
  const others = pairs.live.filter((other) => other !== behind && occurs(pairs, [other]));
  const harmless = others.filter((other) => fits(pairs, [other]));
  if (harmless.length === 0) return [];
  const singles = others.filter((other) => !harmless.includes(other)).map((other) => [other]);
  const doubles = triples ? pairsOf(harmless).filter((pair) => occurs(triples, pair) && !fits(triples, pair)) : [];
  return [{ push, barredBy: [...singles, ...doubles] }];
}

/** The squares, and else the pairs of squares, on which no solution has boxes. */
function deadPairs(pairs: Groups): number[][] {
  const unused = pairs.live.filter((square) => partnersOf(square, pairs).length === 0);
  const used = pairs.live.filter((square) => !unused.includes(square));
  return [...unused.map((square) => [square]), ...pairsOf(used).filter((pair) => !pairs.allowsAnywhere(pair))];
}

/** The triples on which no solution has boxes, though it may on each two of them. */
function deadTriples(pairs: Groups, triples: Groups): number[][] {
  return pairs.live.flatMap((square) =>
    pairsOf(partnersOf(square, pairs).filter((other) => other < square))
      .filter((pair) => pairs.allowsAnywhere(pair) && !triples.allowsAnywhere([...pair, square]))
      .map((pair) => [...pair, square]),
  );
}

function rulesFrom(distances: Distances, pairs: Groups, triples: Groups | null, budget: Budget): Rules {
  const { board, dead } = distances;
  const actions = livePushes(distances).flatMap((push) => {
    budget.work(triples ? pairs.live.length ** 2 : pairs.live.length);
    return dead[push >> 2] ? [] : actionsOf(push, board, pairs, triples);
  });
  const larger = freezingBlocks(board).filter((block) => block.length > (triples ? 3 : 2));
  const exclusions = [...larger, ...deadPairs(pairs), ...(triples ? deadTriples(pairs, triples) : [])];
  return { board, actions, exclusions };
}

export function planningRules(distances: Distances, budget: Budget): Rules {
  const { board } = distances;
  const pairs = Groups.of(distances, 2, budget);
  if (pairs === null) {
    const actions = livePushes(distances).map((push) => ({ push, barredBy: [] }));
    return { board, actions, exclusions: freezingBlocks(board) };
  }
  const rules = rulesFrom(distances, pairs, Groups.of(distances, 3, budget), budget);
  const clauses = rules.exclusions.length + rules.actions.flatMap(({ barredBy }) => barredBy).length;
  return clauses <= MAX_CLAUSES_WITH_TRIPLES ? rules : rulesFrom(distances, pairs, null, budget);
}
