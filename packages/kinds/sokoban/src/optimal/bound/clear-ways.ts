// Finds the boxes that the player could take to a goal at once and without waste, for the relaxed search to remove.
import { FREE, HAS_BOX } from "../../search/board.ts";
import { ALL_SIDES } from "../../search/box-walk.ts";
import type { Effort } from "../../search/effort.ts";
import { groupOf, Layout } from "../../search/layout.ts";
import type { Position } from "../../search/position.ts";
import type { Excess } from "./excess.ts";

export class ClearWays {
  private readonly layout: Layout;
  /** Whether `layout` has the position's boxes. Most positions never need it. */
  private isLaidOut = false;
  /** By square, the sides from which the walk has had the box there. It is all zeros between walks. */
  private readonly seen: Uint8Array;
  /** An entry is a square times 16, plus a bit for each side of it that the player can reach. */
  private readonly queue: Int32Array;

  constructor(
    private readonly position: Position,
    private readonly excess: Excess,
    private readonly effort: Effort,
  ) {
    const { board } = position;
    this.layout = new Layout(board);
    this.seen = new Uint8Array(board.size + 1);
    this.queue = new Int32Array(board.size * 4);
  }

  /** Removes such boxes from a refreshed position until none is left, and returns whether there were any. */
  removeBoxes(onRemove?: (square: number) => void): boolean {
    const { position } = this;
    const { boxes, reach, count } = position;
    this.isLaidOut = false;
    for (let before = -1; before !== position.count; ) {
      before = position.count;
      for (let box = before - 1; box >= 0; box--) {
        const square = boxes[box];
        if (!this.hasClearWay(square)) continue;
        boxes[box] = boxes[--position.count];
        position.toggle(square);
        this.layout.remove(square);
        reach.extend(square);
        onRemove?.(square);
      }
    }
    if (position.count === count) return false;
    position.key[0] = reach.lowest();
    return true;
  }

  /** A quick walk that lets the player be on any free side rules out most boxes, before the exact one. */
  private hasClearWay(from: number): boolean {
    const { position, layout } = this;
    const sides = position.reach.sidesOf(from);
    if (sides === 0) return false;
    position.occupied[from] = FREE;
    let isClear = this.walk(from, sides, false);
    if (isClear) {
      if (!this.isLaidOut) layout.set(position.boxes, 0, position.count);
      this.isLaidOut = true;
      this.effort.add(position.count * 4);
      layout.remove(from);
      isClear = this.walk(from, sides, true);
      layout.add(from);
    }
    position.occupied[from] = HAS_BOX;
    return isClear;
  }

  /** A breadth-first search over the pushes of one box that have no excess. */
  private walk(from: number, sides: number, isExact: boolean): boolean {
    const { seen, queue, layout } = this;
    const { ofPush, ofEnd } = this.excess;
    const { occupied, board } = this.position;
    const { next } = board;
    let end = 1;
    let isClear = false;
    queue[0] = from * 16 + sides;
    seen[from] = sides;
    for (let head = 0; head < end && !isClear; head++) {
      const at = (queue[head] >> 4) * 4;
      for (let rest = queue[head] & ALL_SIDES; rest !== 0; rest &= rest - 1) {
        const side = 31 - Math.clz32(rest & -rest);
        if (occupied[next[at + side]] !== FREE) continue;
        isClear ||= ofEnd[at + side] === 0;
        const to = next[at + (side ^ 2)];
        if (ofPush[at + (side ^ 2)] !== 0 || occupied[to] !== FREE || seen[to] & (1 << side)) continue;
        const group = isExact ? groupOf(layout.sideGroups(to), side) : ALL_SIDES;
        seen[to] |= group;
        queue[end++] = to * 16 + group;
      }
    }
    this.effort.add(2 + end * 2);
    while (end > 0) seen[queue[--end] >> 4] = 0;
    return isClear;
  }
}
