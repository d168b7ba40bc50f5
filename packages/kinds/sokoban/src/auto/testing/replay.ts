// Replays a known solution past the deadlock tests, none of which may object.
import { LETTERS } from "../../search/board.ts";
import { moveOf, sideOf, toOf } from "../../search/move.ts";
import type { SearchSpace } from "../search-space.ts";
import type { SharedTables } from "../shared-tables.ts";

/** Enough queries to make the corral search try again with more effort. */
const QUERIES = 20;

/** Plays moves and, if they solve the level with every goal used, undoes them. Names each step that was flagged dead. */
export function flaggedAlong(shared: SharedTables, lurd: string): string[] {
  const { board, position, forward } = shared;
  const backward = shared.hasSpareGoals ? null : shared.backward;
  const flagged: string[] = [];
  const play = (space: SearchSpace, move: number, name: string): void => {
    position.play(move);
    position.refresh();
    const { dead } = space.distances;
    const isDead = (): boolean =>
      space.deadGroups.has(position.occupied, toOf(move), sideOf(move)) || space.deadlocks.isDead(position, move);
    if (position.boxes.some((box) => dead[box]) || Array.from({ length: QUERIES }).some(isDead)) flagged.push(name);
  };
  position.set(board.boxes, board.player);
  const pulls: number[] = [];
  let player = board.player;
  for (const letter of lurd) {
    const direction = LETTERS.indexOf(letter.toLowerCase());
    player = board.next[player * 4 + direction];
    if (!position.occupied[player]) continue;
    const to = board.next[player * 4 + direction];
    pulls.push(moveOf(to, player, direction ^ 2));
    play(forward, moveOf(player, to, direction ^ 2), `push ${pulls.length}`);
  }
  if (backward === null || !position.allOn(board.isGoal)) return flagged;
  for (const [at, pull] of pulls.reverse().entries()) play(backward, pull, `pull ${at + 1}`);
  return flagged;
}
