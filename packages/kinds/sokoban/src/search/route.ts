// Expands a macro move into single pushes.
import type { BoxWalk } from "./box-walk.ts";
import { pushOf } from "./lurd.ts";
import { fromOf, sideOf, toOf } from "./move.ts";
import type { Position } from "./position.ts";

/** A shortest route for one move, as the pushes that make it or, with `pull`, that undo each of its steps. */
export function routeOf(walk: BoxWalk, pull: boolean, move: number, position: Position): number[] | null {
  walk.layout.set(position.boxes, 0, position.count);
  walk.layout.remove(fromOf(move));
  walk.run(fromOf(move), position.reach.sidesOf(fromOf(move)), pull, null);
  let stop = 0;
  if (!(walk.seen[toOf(move)] & (1 << sideOf(move)))) return null;
  while (walk.squares[stop] !== toOf(move) || !(walk.sides[stop] & (1 << sideOf(move)))) stop++;
  return routeTo(walk, pull, stop);
}

/** The same, for a stop of the walk that was run last. */
export function routeTo(walk: BoxWalk, pull: boolean, last: number): number[] {
  const route: number[] = [];
  for (let stop = last; stop > 0; stop = walk.previous[stop]) {
    route.push(pushOf(walk.squares[pull ? stop : walk.previous[stop]], walk.arrivals[stop] ^ 2));
  }
  return route.reverse();
}
