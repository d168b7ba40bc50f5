// Count-based novelty, after Rosa and Lipovetzky. On a large board most moves have nothing to do with each
// other, and a search that is stuck tries them in every combination. Charging a move for each time that it has been
// played since the last progress leaves the effort to the moves that have only just become possible.
import type { Budget } from "@solveyard/solver";

const SLOT_BITS = 16;
const MOST_COUNT = 0xffff;

/** No level is higher than this. */
export const MOST_LEVEL = 16;

/**
 * Counts how often each move has been played in each part of a search. A move is a small number. Pairs that hash alike share a count, which
 * only changes the order of moves.
 */
export class Novelty {
  private readonly counts: Uint16Array;

  constructor(private readonly budget: Budget) {
    this.counts = budget.allocate(Uint16Array, 1 << SLOT_BITS);
  }

  /** 0 for a move that has not been played, and one more each time that its count doubles. */
  levelOf(part: number, move: number): number {
    return 32 - Math.clz32(this.counts[slotOf(part, move)]);
  }

  count(part: number, move: number): void {
    const slot = slotOf(part, move);
    if (this.counts[slot] < MOST_COUNT) this.counts[slot]++;
  }

  release(): void {
    this.budget.release(this.counts.byteLength);
  }
}

/** The moves of one part lie side by side, so that a search finds them in the processor's cache. */
function slotOf(part: number, move: number): number {
  return ((Math.imul(part, 0x9e3779b1) >>> (32 - SLOT_BITS)) + move) & ((1 << SLOT_BITS) - 1);
}

const FIRST_STATES = 1024;
const MOST_VISITS = 0xff;

/**
 * Counts how many rounds have expanded each state of a tree. A charge for that leads a later round away from the dead ends of
 * the earlier ones, as raising the estimates does in Korf's learning real-time search.
 */
export class Visits {
  private counts = new Uint8Array(0);

  constructor(private readonly budget: Budget) {}

  /** Counts a visit, and returns the level of those before it. */
  add(state: number): number {
    if (state >= this.counts.length) this.counts = this.budget.grow(this.counts, Math.max(state * 2, FIRST_STATES));
    const before = this.counts[state];
    if (before < MOST_VISITS) this.counts[state]++;
    return 32 - Math.clz32(before);
  }
}
