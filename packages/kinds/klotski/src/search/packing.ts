// The key of a layout, as the searches store and compare it.
import type { Group } from "./places.ts";

const WORD_BITS = 32;

/**
 * Packs a layout into a few words. A layout lists each group's places in rising order, so pieces of one shape are
 * interchangeable. Each piece has a field just wide enough for its group's places, within one word.
 */
export class Packing {
  readonly words: number;
  /** For each piece: the first place of its group, and where its field lies. */
  readonly base: Int32Array;
  private readonly word: Int32Array;
  private readonly shift: Int32Array;
  private readonly mask: Int32Array;

  constructor(groups: Group[]) {
    const owners = groups.flatMap((group) => group.starts.map(() => group));
    this.base = Int32Array.from(owners, (group) => group.first);
    this.word = new Int32Array(owners.length);
    this.shift = new Int32Array(owners.length);
    this.mask = new Int32Array(owners.length);
    const used = [0];
    for (const [piece, { size }] of owners.entries()) {
      const bits = WORD_BITS - Math.clz32(size - 1);
      let word = used.findIndex((taken) => taken + bits <= WORD_BITS);
      if (word < 0) word = used.push(0) - 1;
      this.word[piece] = word;
      this.shift[piece] = used[word];
      this.mask[piece] = (1 << bits) - 1;
      used[word] += bits;
    }
    this.words = used.length;
  }

  pack(layout: Int32Array, key: Int32Array): void {
    key.fill(0);
    for (let piece = 0; piece < layout.length; piece++) {
      key[this.word[piece]] |= (layout[piece] - this.base[piece]) << this.shift[piece];
    }
  }

  unpack(keys: Int32Array, at: number, layout: Int32Array): void {
    const { word, shift, mask, base } = this;
    for (let piece = 0; piece < layout.length; piece++) {
      layout[piece] = base[piece] + ((keys[at + word[piece]] >>> shift[piece]) & mask[piece]);
    }
  }

  /**
   * Turns the key of `layout` into that of the layout with `piece` at `place`. Its group stays in order, so the piece
   * may get another index, which is returned.
   */
  move(layout: Int32Array, piece: number, place: number, key: Int32Array): number {
    const { word, shift, base } = this;
    const first = base[piece];
    const way = place > layout[piece] ? 1 : -1;
    let field = piece;
    // Groups are numbered one after another, so a piece never passes one of another group.
    for (let next = field + way; next >= 0 && next < layout.length && (place - layout[next]) * way > 0; next += way) {
      key[word[field]] ^= ((layout[field] - first) ^ (layout[next] - first)) << shift[field];
      field = next;
    }
    key[word[field]] ^= ((layout[field] - first) ^ (place - first)) << shift[field];
    return field;
  }
}
