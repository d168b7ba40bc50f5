import { FREE } from "../search/board.ts";
import type { BoxWalk } from "../search/box-walk.ts";
import type { Effort } from "./effort.ts";
import { fromOf, moveOf, sideOf, toOf } from "./move.ts";
import type { Position } from "./position.ts";
import { routeOf } from "./unfold.ts";

/** Consecutive pushes of one box. */
interface Leg {
  move: number;
  pushes: number[];
}

const MOST_LEGS_BETWEEN = 24;

/** Shortens a solution by giving boxes direct routes: where a box stops on the way, it tries to go in one leg. */
export class Rerouter {
  constructor(
    private readonly position: Position,
    private readonly walk: BoxWalk,
    private readonly effort: Effort,
  ) {}

  /** Stops improving when the effort reaches `end`. */
  improve(solution: number[], end: number): number[] {
    const { position, effort } = this;
    const legs = this.legsOf(solution);
    for (let improved = true; improved && effort.spent < end; ) {
      improved = false;
      position.set(position.board.boxes, position.board.player);
      for (let first = 0; first < legs.length && effort.spent < end; first++) {
        const key = position.key.slice();
        while (first < legs.length && this.improveAt(legs, first, key)) improved = true;
        if (first === legs.length) break;
        position.copy(key, 0);
        position.play(legs[first].move);
        position.settle();
      }
    }
    return legs.flatMap((leg) => leg.pushes);
  }

  private legsOf(solution: number[]): Leg[] {
    const { next } = this.position.board;
    const legs: Leg[] = [];
    for (const push of solution) {
      const last = legs.at(-1);
      if (last !== undefined && toOf(last.move) === push >> 2) {
        last.move = moveOf(fromOf(last.move), next[push], (push & 3) ^ 2);
        last.pushes.push(push);
      } else legs.push({ move: moveOf(push >> 2, next[push], (push & 3) ^ 2), pushes: [push] });
    }
    return legs;
  }

  /** Tries to join a leg to the next of the same box, at the time of either. `key` is the position before it. */
  private improveAt(legs: Leg[], first: number, key: Int32Array): boolean {
    const stop = toOf(legs[first].move);
    const window = legs.slice(first, first + MOST_LEGS_BETWEEN);
    const second = window.findIndex((leg, at) => at > 0 && fromOf(leg.move) === stop);
    if (second < 0) return this.replace(legs, first, 1, [legs[first].move], key);
    const between = window.slice(1, second).map((leg) => leg.move);
    const joined = moveOf(fromOf(legs[first].move), toOf(window[second].move), sideOf(window[second].move));
    return (
      this.replace(legs, first, second + 1, [joined, ...between], key) ||
      this.replace(legs, first, second + 1, [...between, joined], key)
    );
  }

  /** Puts these moves in place of `count` legs, if they reach the same position in no more pushes, and gain something. */
  private replace(legs: Leg[], first: number, count: number, moves: number[], key: Int32Array): boolean {
    const { position, walk } = this;
    const old = legs.slice(first, first + count);
    let spare = old.reduce((sum, leg) => sum + leg.pushes.length, moves.length < count ? 0 : -1);
    const fresh: Leg[] = [];
    position.copy(key, 0);
    position.settle();
    for (const move of moves) {
      if (position.occupied[fromOf(move)] === FREE) return false;
      const pushes = routeOf(walk, false, move, position);
      this.effort.add(40 + walk.count * 3 + position.count * 3 + (position.reach.count >> 1));
      if (pushes === null || pushes.length > spare) return false;
      spare -= pushes.length;
      if (pushes.length === 0) continue;
      fresh.push({ move, pushes });
      position.play(move);
      position.settle();
    }
    const last = old[count - 1].move;
    if (!position.reach.has(position.board.next[toOf(last) * 4 + sideOf(last)])) return false;
    legs.splice(first, count, ...fresh);
    return true;
  }
}
