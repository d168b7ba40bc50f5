// Growing lists of number pairs for the proof checker, all in one table.
import { withRoom } from "./store.ts";

/**
 * List `n` lies in `pairs` from `bounds[2n]` up to `bounds[2n + 1]`. The word before a list says where its room ends.
 * A list that outgrows its room moves to the end of the table. The order within a list means nothing.
 */
export class PairLists {
  pairs = new Int32Array(1024);
  bounds = new Int32Array(0);
  private used = 0;

  reserve(lists: number): void {
    this.bounds = withRoom(this.bounds, 2 * lists);
  }

  /** May replace `pairs`, but moves no other list. */
  push(list: number, first: number, second: number): void {
    const { bounds } = this;
    if (bounds[2 * list] === 0 || bounds[2 * list + 1] === this.pairs[bounds[2 * list] - 1]) this.relocate(list);
    const at = bounds[2 * list + 1];
    this.pairs[at] = first;
    this.pairs[at + 1] = second;
    bounds[2 * list + 1] = at + 2;
  }

  /** Removes the pair that starts with `first`, which must be in the list. */
  remove(list: number, first: number): void {
    const { pairs, bounds } = this;
    const last = bounds[2 * list + 1] - 2;
    let at = last;
    while (pairs[at] !== first) at -= 2;
    pairs[at] = pairs[last];
    pairs[at + 1] = pairs[last + 1];
    bounds[2 * list + 1] = last;
  }

  private relocate(list: number): void {
    const { bounds } = this;
    const length = bounds[2 * list + 1] - bounds[2 * list];
    const start = this.used + 1;
    this.used = start + 2 * length + 4;
    this.pairs = withRoom(this.pairs, this.used);
    this.pairs[start - 1] = this.used;
    this.pairs.copyWithin(start, bounds[2 * list], bounds[2 * list + 1]);
    bounds[2 * list] = start;
    bounds[2 * list + 1] = start + length;
  }
}
