// The move generator of the optimal search. It leaves out only moves that some shortest solution does without.
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import type { Position } from "../search/position.ts";
import { NO_CORRAL, Survey } from "../search/survey.ts";
import { FreeWalk, OUT_OF_REACH, type Walk } from "../search/walk.ts";
import type { DeadGroups } from "./dead-groups.ts";

/** Lists the pushes or pulls worth trying in a position, each as `box * 4 + direction`. The walk must be filled. */
export class Successors {
  readonly moves: Int32Array;
  /** Null until the search has run long enough to learn some. */
  groups: DeadGroups | null = null;
  private count = 0;
  private readonly next: Int16Array;
  private readonly freeze: Freeze;
  private readonly survey: Survey;

  constructor(
    board: Board,
    private readonly position: Position,
    private readonly walk: Walk,
    private readonly dead: Uint8Array,
    effort: Effort,
  ) {
    this.next = board.next;
    this.moves = new Int32Array(board.boxes.length * 4);
    this.freeze = new Freeze(board, dead);
    this.survey = new Survey(board, dead, effort);
  }

  /** Returns the number of `moves`. */
  listPushes(): number {
    const { boxes } = this.position;
    const forced = this.findForcedPushes();
    this.count = 0;
    if (forced === NO_CORRAL) for (let move = 0; move < boxes.length * 4; move++) this.offerPush(move);
    for (let at = 0; at < forced; at++) {
      const push = this.survey.moves[at];
      this.offerPush(boxes.indexOf(push >> 2) * 4 + (push & 3));
    }
    return this.count;
  }

  /** Returns the number of `moves`. No starting box can be pushed to a square that is `barred`. */
  listPulls(barred: Uint8Array): number {
    const { next, walk, moves } = this;
    const { boxes, occupied } = this.position;
    let count = 0;
    for (let move = 0; move < boxes.length * 4; move++) {
      const pull = boxes[move >> 2] * 4 + (move & 3);
      const to = next[pull];
      if (barred[to] || occupied[next[to * 4 + (move & 3)]] !== FREE) continue;
      if (walk.costTo(to) === OUT_OF_REACH || this.groups?.pulls.has(occupied, to, move & 3)) continue;
      moves[count++] = move;
    }
    return count;
  }

  /** Bringing a corral's pushes forward may lengthen the walks, so it serves only where walking is free. */
  private findForcedPushes(): number {
    const { walk, survey, position } = this;
    if (!(walk instanceof FreeWalk) || walk.reach.count + position.count === position.board.size) return NO_CORRAL;
    survey.take(position.key, walk.reach.squares[0]);
    return survey.findForcedPushes();
  }

  private offerPush(move: number): void {
    const { next } = this;
    const { boxes, occupied } = this.position;
    const from = boxes[move >> 2];
    const push = from * 4 + (move & 3);
    const to = next[push];
    if (this.dead[to] || occupied[to] !== FREE || this.walk.costTo(next[push ^ 2]) === OUT_OF_REACH) return;
    if (this.groups?.pushes.has(occupied, to, (move & 3) ^ 2)) return;
    occupied[from] = FREE;
    occupied[to] = HAS_BOX;
    if (!this.freeze.check(occupied, to)) this.moves[this.count++] = move;
    occupied[to] = FREE;
    occupied[from] = HAS_BOX;
  }
}
