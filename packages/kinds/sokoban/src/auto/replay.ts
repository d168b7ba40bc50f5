// Plays what is left of a line after some of its moves have been taken out.
import { FREE, HAS_BOX } from "../search/board.ts";
import { fromOf, sideOf, toOf } from "../search/move.ts";
import { routeOf } from "../search/route.ts";
import type { Finish, SearchSpace } from "./search-space.ts";
import type { SharedTables } from "./shared-tables.ts";

/** A move that is blocked at its turn may be possible later, so those left over are tried this often in all. */
const PASSES = 3;

/** Whether a single or a macro move can be played in the refreshed position. */
function isLegal(move: number, pull: boolean, shared: SharedTables): boolean {
  const { position, board, effort } = shared;
  const { occupied, reach } = position;
  const from = fromOf(move);
  const to = toOf(move);
  const side = sideOf(move);
  if (occupied[from] !== HAS_BOX || reach.sidesOf(from) === 0) return false;
  if (board.next[from * 4 + (pull ? side : side ^ 2)] === to) {
    const isBlocked = occupied[to] !== FREE || (pull && occupied[board.next[to * 4 + side]] !== FREE);
    return !isBlocked && reach.has(board.next[from * 4 + side]);
  }
  const route = routeOf(shared.walk, pull, move, position);
  effort.add(position.count * 4 + shared.walk.count * 3);
  return route !== null;
}

/** Plays from a state those of the moves that are legal and not fatal. It gives the last state, or the end of a solution. */
export function replayLegalMoves(
  space: SearchSpace,
  shared: SharedTables,
  start: number,
  moves: readonly number[],
): Finish | number {
  const { position } = shared;
  let state = start;
  space.load(state, position);
  for (let pass = 0, waiting = moves; pass < PASSES; pass++) {
    const blocked: number[] = [];
    for (const move of waiting) {
      if (!isLegal(move, space.pull, shared)) {
        blocked.push(move);
        continue;
      }
      const next = space.follow(state, [move], position);
      if (typeof next !== "number") return next;
      if (space.isFatal(position.occupied, toOf(move), sideOf(move)) || space.isDead(next, position, move)) {
        space.load(state, position);
      } else state = next;
    }
    waiting = blocked;
  }
  return state;
}
