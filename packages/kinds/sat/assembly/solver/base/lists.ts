// A growing list for each literal: its watches during the search, and its occurrences during simplification.
import { Literal } from "./literals";
import { Arena, create, Records } from "./tables";

/** A list that moves gets room for this many entries more than twice its own. */
const SPARE_ENTRIES = 4;

/** Entries lie side by side from `first` up to `end`, with room up to `limit`. Each is an `@unmanaged` object of eight bytes. */
@unmanaged
export class List<Entry> {
  first: Entry;
  end: Entry;
  limit: Entry;

  @inline get size(): i32 {
    return i32((changetype<usize>(this.end) - changetype<usize>(this.first)) / offsetof<Entry>());
  }

  @inline get isFull(): bool {
    return this.end === this.limit;
  }

  /** Gives a new last entry to fill in. The list must not be full. */
  @inline append(): Entry {
    const entry = this.end;
    this.end = after<Entry>(entry, 1);
    return entry;
  }

  /** The last entry takes its place. */
  @inline remove(entry: Entry): void {
    this.end = after<Entry>(this.end, -1);
    store<u64>(changetype<usize>(entry), load<u64>(changetype<usize>(this.end)));
  }
}

/** The entry that lies `count` places further on. */
function after<Entry>(entry: Entry, count: i32): Entry {
  return changetype<Entry>(changetype<usize>(entry) + usize(count) * offsetof<Entry>());
}

/** The lists share one arena. A full list moves to its end, and `layOut` closes the gaps. */
@unmanaged
export class Lists<Entry> {
  byLiteral: Records<List<Entry>>;
  private literalCount: i32;
  private arena: Arena;

  static create<Entry>(): Lists<Entry> {
    const lists = create<Lists<Entry>>();
    lists.arena = create<Arena>();
    return lists;
  }

  reserve(literalCount: i32): void {
    this.byLiteral = this.byLiteral.resized(literalCount);
    this.literalCount = literalCount;
  }

  /** Gives a new last entry to fill in. The list may move. */
  @inline append(literal: Literal): Entry {
    const list = this.byLiteral[literal];
    if (list.isFull) this.enlarge(list);
    return list.append();
  }

  enlarge(list: List<Entry>): void {
    const old = list.first;
    const size = list.size;
    this.place(list, 2 * size + SPARE_ENTRIES);
    memory.copy(changetype<usize>(list.first), changetype<usize>(old), usize(size) * offsetof<Entry>());
    list.end = after<Entry>(list.first, size);
  }

  /** Empties every list, and frees their memory. Follow it with `expect` for each entry to come, and then `layOut`. */
  clear(): void {
    this.arena.clear();
    memory.fill(changetype<usize>(this.byLiteral), 0, usize(this.literalCount) * offsetof<List<Entry>>());
  }

  /** Counts an entry in the list's size, without making it. */
  @inline expect(literal: Literal): void {
    this.byLiteral[literal].append();
  }

  layOut(): void {
    for (let literal = 0; literal < this.literalCount; literal++) {
      const list = this.byLiteral[literal];
      if (list.size > 0) this.place(list, list.size + (list.size >> 1) + 2);
    }
  }

  @inline private place(list: List<Entry>, capacity: i32): void {
    list.first = changetype<Entry>(this.arena.take(usize(capacity) * offsetof<Entry>()));
    list.end = list.first;
    list.limit = after<Entry>(list.first, capacity);
  }
}
