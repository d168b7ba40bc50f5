// The proof checker's memory of clauses: the formula's, and every one that the proof adds. Deleted clauses stay in it,
// because the backward pass brings them back.

/**
 * A clause is a run of words: its size, the fields below, then its literals, each once. A clause is named by the place
 * of its first word. The literal of variable `v` is `2v`, and that of its negation is `2v + 1`.
 */
export const STATE = 1;
/** The literal that the proof wrote first. Propagation reorders the others. */
export const PIVOT = 2;
/** The next clause in the same bucket of the index. */
const CHAIN = 3;
const HASH = 4;
export const LITERALS = 5;

/** The bits of `STATE`. A clause is present from its addition to its deletion, and core once the refutation needs it. */
export const PRESENT = 1;
export const CORE = 2;

/** No clause lies here. */
export const NONE = 0;
export const FIRST = 1;

const MAX_WORDS = 2 ** 30;

/** The table itself if it has `length` items, or else a copy with room to spare. Throws a `RangeError` if none fits. */
export function withRoom<T extends Int32Array | Int8Array>(table: T, length: number): T {
  if (length <= table.length) return table;
  if (length > MAX_WORDS) throw new RangeError("a table is full");
  const longer = new (table.constructor as new (length: number) => T)(Math.min(length + (length >> 1), MAX_WORDS));
  longer.set(table);
  return longer;
}

function mix(literal: number): number {
  const bits = Math.imul(literal, 0x9e3779b1);
  return Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
}

/** A clause is first drafted, a literal at a time, behind the stored ones. Then it is kept, or looked up and dropped. */
export class ClauseStore {
  words = new Int32Array(1024);
  /** Where the stored clauses end and the draft starts. */
  end = FIRST;
  private draftSize = 0;
  /** A sum over the draft's literals, so that their order does not matter. */
  private draftHash = 0;
  /** By literal: 1 if it is in the draft. */
  private inDraft = new Int8Array(0);
  /** A hash table of the clauses that the proof has not deleted. Its length is a power of two. */
  private buckets = new Int32Array(1024);
  private indexed = 0;

  draft(literal: number): void {
    if (literal >= this.inDraft.length) this.inDraft = withRoom(this.inDraft, literal + 1);
    if (this.inDraft[literal] === 1) return;
    this.inDraft[literal] = 1;
    const at = this.end + LITERALS + this.draftSize++;
    if (at >= this.words.length) this.words = withRoom(this.words, at + 1);
    this.words[at] = literal;
    this.draftHash = (this.draftHash + mix(literal)) | 0;
  }

  /** Stores the draft, and returns the clause. */
  keepDraft(): number {
    const clause = this.end;
    this.words = withRoom(this.words, clause + LITERALS + 1);
    this.words[clause] = this.draftSize;
    this.words[clause + STATE] = 0;
    this.words[clause + PIVOT] = this.words[clause + LITERALS];
    this.words[clause + HASH] = this.draftHash;
    this.clearDraft();
    this.end = this.after(clause);
    if (++this.indexed > this.buckets.length) this.doubleIndex();
    this.link(clause);
    return clause;
  }

  /** Drops the draft, and takes one clause with the same literals out of the index. Returns that clause, or `NONE`. */
  takeMatch(): number {
    const { words, buckets } = this;
    const bucket = this.bucketOf(this.draftHash);
    let previous = NONE;
    let clause = buckets[bucket];
    for (; clause !== NONE && !this.matchesDraft(clause); clause = words[clause + CHAIN]) previous = clause;
    this.clearDraft();
    if (clause === NONE) return NONE;
    if (previous === NONE) buckets[bucket] = words[clause + CHAIN];
    else words[previous + CHAIN] = words[clause + CHAIN];
    this.indexed--;
    return clause;
  }

  after(clause: number): number {
    return clause + LITERALS + this.words[clause];
  }

  /** A view of the clause's literals. */
  literalsOf(clause: number): Int32Array {
    return this.words.subarray(clause + LITERALS, this.after(clause));
  }

  private matchesDraft(clause: number): boolean {
    const { words, inDraft } = this;
    if (words[clause + HASH] !== this.draftHash || words[clause] !== this.draftSize) return false;
    for (let at = clause + LITERALS, end = this.after(clause); at < end; at++) {
      if (inDraft[words[at]] === 0) return false;
    }
    return true;
  }

  private clearDraft(): void {
    const { words, inDraft } = this;
    for (let at = this.end + LITERALS, end = at + this.draftSize; at < end; at++) inDraft[words[at]] = 0;
    this.draftSize = 0;
    this.draftHash = 0;
  }

  private bucketOf(hash: number): number {
    return (hash ^ (hash >>> 16)) & (this.buckets.length - 1);
  }

  private link(clause: number): void {
    const bucket = this.bucketOf(this.words[clause + HASH]);
    this.words[clause + CHAIN] = this.buckets[bucket];
    this.buckets[bucket] = clause;
  }

  private doubleIndex(): void {
    const old = this.buckets;
    this.buckets = new Int32Array(2 * old.length);
    for (const first of old) {
      for (let clause = first, next = NONE; clause !== NONE; clause = next) {
        next = this.words[clause + CHAIN];
        this.link(clause);
      }
    }
  }
}
