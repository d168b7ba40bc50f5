// Finds the entries of a collection that repeat an earlier puzzle.

/** 96 bits of a hash: among millions of puzzles, a false match has a chance below one in 10^15. */
const KEY_WORDS = 3;
const SLOT_WORDS = KEY_WORDS + 1;
const HEX_DIGITS_PER_WORD = 8;
const FIRST_CAPACITY = 1024;
const MAX_LOAD = 0.7;

/** The low four bits of `0` to `9` are their values, and those of `a` to `f` are nine short. */
function hexValue(code: number): number {
  return (code & 15) + 9 * (code >> 6);
}

/** Remembers where each hash first stood, in a fraction of the memory that a `Map` of millions of strings takes. */
export class DuplicateFinder {
  /** Each slot is a key and then a position; position 0 marks it empty. */
  private slots = new Uint32Array(FIRST_CAPACITY * SLOT_WORDS);
  private used = 0;
  private readonly key = new Uint32Array(KEY_WORDS);

  /** The position of an earlier entry with this hash, if there is one. */
  firstOf(hash: string, position: number): number | null {
    for (let word = 0; word < KEY_WORDS; word++) {
      const end = hash.length - word * HEX_DIGITS_PER_WORD;
      let value = 0;
      for (let at = end - HEX_DIGITS_PER_WORD; at < end; at++) value = (value << 4) | hexValue(hash.charCodeAt(at));
      this.key[word] = value;
    }
    const at = this.find(this.key);
    if (this.slots[at + KEY_WORDS] !== 0) return this.slots[at + KEY_WORDS];
    this.slots.set(this.key, at);
    this.slots[at + KEY_WORDS] = position;
    if (++this.used * SLOT_WORDS > this.slots.length * MAX_LOAD) this.grow();
    return null;
  }

  private find(key: Uint32Array): number {
    const { slots } = this;
    let at = (key[0] * SLOT_WORDS) % slots.length;
    while (slots[at + KEY_WORDS] !== 0) {
      if (slots[at] === key[0] && slots[at + 1] === key[1] && slots[at + 2] === key[2]) break;
      at = (at + SLOT_WORDS) % slots.length;
    }
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT_WORDS) {
      const slot = old.subarray(at, at + SLOT_WORDS);
      if (slot[KEY_WORDS] !== 0) this.slots.set(slot, this.find(slot));
    }
  }
}
