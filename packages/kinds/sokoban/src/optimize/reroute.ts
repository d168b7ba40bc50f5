// Shortens a solution by giving boxes direct routes. It is cheap, and removes most of the detours that a search by
// macro moves leaves.
import { type Board, FREE } from "../search/board.ts";
import { BoxWalk } from "../search/box-walk.ts";
import type { Effort } from "../search/effort.ts";
import { Layout } from "../search/layout.ts";
import { fromOf, moveOf, sideOf, toOf } from "../search/move.ts";
import { Position } from "../search/position.ts";
import { routeOf } from "../search/route.ts";

/** Consecutive pushes of one box. */
interface BoxRun {
  move: number;
  pushes: number[];
}

const MOST_RUNS_BETWEEN = 24;

/** Where a box stops on its way, this tries to take it there in one run. */
class Rerouter {
  constructor(
    private readonly position: Position,
    private readonly walk: BoxWalk,
    private readonly effort: Effort,
  ) {}

  /** Stops improving when the effort reaches `end`. */
  improve(solution: number[], end: number): number[] {
    const { position, effort } = this;
    const runs = this.runsOf(solution);
    for (let improved = true; improved && effort.spent < end; ) {
      improved = false;
      position.set(position.board.boxes, position.board.player);
      for (let first = 0; first < runs.length && effort.spent < end; first++) {
        const key = position.key.slice();
        while (first < runs.length && this.improveAt(runs, first, key)) improved = true;
        if (first === runs.length) break;
        position.copy(key, 0);
        position.play(runs[first].move);
        position.refresh();
      }
    }
    return runs.flatMap((run) => run.pushes);
  }

  private runsOf(solution: number[]): BoxRun[] {
    const { next } = this.position.board;
    const runs: BoxRun[] = [];
    for (const push of solution) {
      const last = runs.at(-1);
      if (last !== undefined && toOf(last.move) === push >> 2) {
        last.move = moveOf(fromOf(last.move), next[push], (push & 3) ^ 2);
        last.pushes.push(push);
      } else runs.push({ move: moveOf(push >> 2, next[push], (push & 3) ^ 2), pushes: [push] });
    }
    return runs;
  }

  /** Tries to join a run to the next of the same box, at the time of either. `key` is the position before it. */
  private improveAt(runs: BoxRun[], first: number, key: Int32Array): boolean {
    const stop = toOf(runs[first].move);
    const window = runs.slice(first, first + MOST_RUNS_BETWEEN);
    const second = window.findIndex((run, at) => at > 0 && fromOf(run.move) === stop);
    if (second < 0) return this.replace(runs, first, 1, [runs[first].move], key);
    const between = window.slice(1, second).map((run) => run.move);
    const joined = moveOf(fromOf(runs[first].move), toOf(window[second].move), sideOf(window[second].move));
    return (
      this.replace(runs, first, second + 1, [joined, ...between], key) ||
      this.replace(runs, first, second + 1, [...between, joined], key)
    );
  }

  /** Puts these moves in place of `count` runs, if they reach the same position in no more pushes, and gain something. */
  private replace(runs: BoxRun[], first: number, count: number, moves: number[], key: Int32Array): boolean {
    const { position, walk } = this;
    const old = runs.slice(first, first + count);
    let spare = old.reduce((sum, run) => sum + run.pushes.length, moves.length < count ? 0 : -1);
    const fresh: BoxRun[] = [];
    position.copy(key, 0);
    position.refresh();
    for (const move of moves) {
      if (position.occupied[fromOf(move)] === FREE) return false;
      const pushes = routeOf(walk, false, move, position);
      this.effort.add(40 + walk.count * 3 + position.count * 3 + (position.reach.count >> 1));
      if (pushes === null || pushes.length > spare) return false;
      spare -= pushes.length;
      if (pushes.length === 0) continue;
      fresh.push({ move, pushes });
      position.play(move);
      position.refresh();
    }
    const last = old[count - 1].move;
    if (!position.reach.has(position.board.next[toOf(last) * 4 + sideOf(last)])) return false;
    runs.splice(first, count, ...fresh);
    return true;
  }
}

/** A solution with no more pushes than the given one, for about this much effort at most. */
export function reroute(board: Board, solution: number[], effort: Effort, allowance: number): number[] {
  const rerouter = new Rerouter(new Position(board), new BoxWalk(new Layout(board)), effort);
  const rerouted = rerouter.improve(solution, effort.spent + allowance);
  // A circular solution must keep a push.
  return rerouted.length > 0 ? rerouted : solution;
}
