// A clause in memory: a header of eight bytes, and then its literals, of which the first two are watched.
import { FALSE, Literal } from "../base/literals";
import { Table } from "../base/tables";

/** In place of a glue: a clause of the formula itself. */
export const ORIGINAL = 0;
export const MAX_GLUE = 255;

/** The flags. A conflict has used the clause since the last reduction. */
export const USED: u8 = 1;
/** Vivification has tried it. */
export const VIVIFIED: u8 = 2;
/** The next collection drops it. */
export const DELETED: u8 = 4;
/** The collection has copied it, and `copy` says where to. */
export const MOVED: u8 = 8;
/** It is part of the definition of the variable that elimination is looking at. */
export const GATE: u8 = 16;

@unmanaged
export class Clause {
  [key: number]: Literal;
  size: i32;
  /** How many decision levels a learnt clause spans (Audemard and Simon). */
  glue: u8;
  flags: u8;
  /** Where in `unwatched` the last search for a literal to watch has ended. */
  searched: u16;

  @inline static bytesFor(size: i32): usize {
    return offsetof<Clause>() + usize(size) * sizeof<Literal>();
  }

  @inline get literals(): Table<Literal> {
    return changetype<Table<Literal>>(changetype<usize>(this) + offsetof<Clause>());
  }

  @inline get unwatched(): Table<Literal> {
    return this.literals.from(2);
  }

  @inline get isLearnt(): bool {
    return this.glue !== ORIGINAL;
  }

  @inline get copy(): Clause {
    return changetype<Clause>(this[0]);
  }

  @inline forwardTo(copy: Clause): void {
    this.flag(MOVED);
    this[0] = changetype<Literal>(copy);
  }

  /** Keeps the first `size` literals. */
  @inline shrink(size: i32): void {
    this.size = size;
    this.searched = 0;
  }

  /** Of the first two literals, the one that is not `literal`. */
  @inline partnerOf(literal: Literal): Literal {
    return this[0] ^ this[1] ^ literal;
  }

  /**
   * The place in `unwatched` of a literal that is not false, or -1. The search goes round from where the last one ended,
   * since the literals before that place are likely to be false still (Gent). The clause must not be binary.
   */
  @inline findUnwatched(values: Table<i8>): i32 {
    const count = this.size - 2;
    const start = i32(this.searched);
    let place = start;
    while (values[this[place + 2]] === FALSE) {
      place = select(0, place + 1, place + 1 === count);
      if (place === start) return -1;
    }
    // A place past 16 bits is cut to a lower one, which serves as well.
    this.searched = u16(place);
    return place;
  }

  @inline is(flag: u8): bool {
    return (this.flags & flag) !== 0;
  }

  @inline flag(flag: u8): void {
    this.flags |= flag;
  }

  @inline unflag(flag: u8): void {
    this.flags &= ~flag;
  }

  @inline @operator("[]") private get(index: i32): Literal {
    return load<Literal>(changetype<usize>(this) + usize(index) * sizeof<Literal>(), offsetof<Clause>());
  }

  @inline @operator("[]=") private set(index: i32, literal: Literal): void {
    store<Literal>(changetype<usize>(this) + usize(index) * sizeof<Literal>(), literal, offsetof<Clause>());
  }
}

/** The reason of a decision, and of a unit that needs none. */
export const NO_CLAUSE = changetype<Clause>(0);
