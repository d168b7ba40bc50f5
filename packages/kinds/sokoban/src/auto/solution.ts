// Rebuilds the single pushes of a solution from the macro moves in the two search trees.
import { BoxWalk } from "../search/box-walk.ts";
import { Layout } from "../search/layout.ts";
import { pushOf } from "../search/lurd.ts";
import { fromOf, sideOf, toOf } from "../search/move.ts";
import type { Position } from "../search/position.ts";
import { routeOf } from "../search/route.ts";
import type { Finish, SearchSpace } from "./search-space.ts";

/** The single pushes of a line of moves, in the order of play. Leaves `position` at the line's end. */
function pushesOf(space: SearchSpace, root: number, moves: number[], position: Position): number[] {
  const { next } = position.board;
  const pushes: number[] = [];
  let walk: BoxWalk | null = null;
  position.load(space.tree.table, root);
  for (const move of moves) {
    const [from, to, side] = [fromOf(move), toOf(move), sideOf(move)];
    position.refresh();
    if (next[to * 4 + (space.pull ? side ^ 2 : side)] === from && position.reach.has(next[from * 4 + side])) {
      pushes.push(pushOf(space.pull ? to : from, side ^ 2));
    } else {
      walk ??= new BoxWalk(new Layout(position.board));
      const route = routeOf(walk, space.pull, move, position);
      if (route === null) throw new Error("a move of the solution has no route");
      pushes.push(...route);
    }
    position.play(move);
  }
  position.refresh();
  return space.pull ? pushes.reverse() : pushes;
}

/** The pushes of a whole solution: the line that finished, joined to the one that it met. */
export function pushesOfSolution({ space, state, move }: Finish, position: Position): number[] {
  const own = space.tree.lineTo(state);
  const first = pushesOf(space, own.root, [...own.moves, move], position);
  if (space.opposite === null || (!space.pull && position.allOn(position.board.isGoal))) return first;
  const met = space.opposite.tree.lineTo(space.opposite.tree.table.find(position.key));
  const second = pushesOf(space.opposite, met.root, met.moves, position);
  return space.pull ? second.concat(first) : first.concat(second);
}
