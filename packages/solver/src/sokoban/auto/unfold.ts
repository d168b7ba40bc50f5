import { BoxWalk } from "../search/box-walk.ts";
import { Layout } from "../search/layout.ts";
import { pushOf } from "../search/lurd.ts";
import type { Course, Finish } from "./course.ts";
import { fromOf, sideOf, toOf } from "./move.ts";
import type { Position } from "./position.ts";

/** The single pushes of a line of moves, in the order of play. Leaves `position` at the line's end. */
function pushesOf(course: Course, root: number, moves: number[], position: Position): number[] {
  const { next } = position.board;
  const pushes: number[] = [];
  let walk: BoxWalk | null = null;
  position.load(course.trail.table, root);
  for (const move of moves) {
    const [from, to, side] = [fromOf(move), toOf(move), sideOf(move)];
    position.settle();
    if (next[to * 4 + (course.pull ? side ^ 2 : side)] === from && position.reach.has(next[from * 4 + side])) {
      pushes.push(pushOf(course.pull ? to : from, side ^ 2));
    } else {
      walk ??= new BoxWalk(new Layout(position.board));
      const route = routeOf(walk, course.pull, move, position);
      if (route === null) throw new Error("a move of the solution has no route");
      pushes.push(...route);
    }
    position.play(move);
  }
  position.settle();
  return course.pull ? pushes.reverse() : pushes;
}

/** A shortest route for one move, as the pushes that make it or, with `pull`, that undo each of its steps. */
export function routeOf(walk: BoxWalk, pull: boolean, move: number, position: Position): number[] | null {
  walk.layout.set(position.boxes, 0, position.count);
  walk.layout.remove(fromOf(move));
  walk.run(fromOf(move), position.reach.sidesOf(fromOf(move)), pull, null);
  let stop = 0;
  if (!(walk.seen[toOf(move)] & (1 << sideOf(move)))) return null;
  while (walk.squares[stop] !== toOf(move) || !(walk.sides[stop] & (1 << sideOf(move)))) stop++;
  const route: number[] = [];
  for (; stop > 0; stop = walk.previous[stop]) {
    route.push(pushOf(walk.squares[pull ? stop : walk.previous[stop]], walk.arrivals[stop] ^ 2));
  }
  return route.reverse();
}

/** The pushes of a whole solution: the line that finished, joined to the one that it met. */
export function unfold({ course, state, move }: Finish, position: Position): number[] {
  const own = course.trail.lineTo(state);
  const first = pushesOf(course, own.root, [...own.moves, move], position);
  if (course.opposite === null || (!course.pull && position.allOn(position.board.isGoal))) return first;
  const met = course.opposite.trail.lineTo(course.opposite.trail.table.find(position.key));
  const second = pushesOf(course.opposite, met.root, met.moves, position);
  return course.pull ? second.concat(first) : first.concat(second);
}
