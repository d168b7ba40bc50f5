// The cheap deadlock tests that a forward search runs on each push before it makes it.
import { FREE, HAS_BOX } from "./board.ts";
import type { Distances } from "./distances.ts";
import type { Effort } from "./effort.ts";
import { Freeze } from "./freeze.ts";
import type { Patterns } from "./groups/patterns.ts";

/** What is known of a level for pushing towards its goals. It holds for any part of the boxes too. */
export interface PushRules {
  distances: Distances;
  /** Groups that cannot reach goals even alone. More may come in while a search runs. */
  deadGroups: Patterns;
  effort: Effort;
}

export class PushFilter {
  private readonly next: Int16Array;
  private readonly dead: Uint8Array;
  private readonly deadGroups: Patterns;
  private readonly freeze: Freeze;

  constructor({ distances, deadGroups }: PushRules) {
    this.next = distances.board.next;
    this.dead = distances.dead;
    this.deadGroups = deadGroups;
    this.freeze = new Freeze(distances.board, distances.dead);
  }

  /** Whether a push onto a free square would leave some box with no way to a goal. */
  isFatal(occupied: Uint8Array, push: number): boolean {
    const to = this.next[push];
    if (this.dead[to]) return true;
    occupied[push >> 2] = FREE;
    occupied[to] = HAS_BOX;
    const isFatal = this.freeze.check(occupied, to) || this.deadGroups.has(occupied, to, (push & 3) ^ 2);
    occupied[to] = FREE;
    occupied[push >> 2] = HAS_BOX;
    return isFatal;
  }
}
