// Sets of squares as bitboards, for a board of any size, and the flood fill over them.
//
// The squares are dealt to the 64-bit words of a set like cards, as in Farrar's striped layout, so that the neighbours of all
// the squares of one word lie in one other word. A board of up to 62 columns deals whole rows: with three words, word 0 has
// rows 0, 3, 6 and so on. A wider board deals single squares. Each row ends with a bit that is never floor.
//
// The words before and after a set repeat those at its other end, moved on by one deal, so that no loop has a special case for
// the ends. `seal` writes them, and must come before any look at the neighbours in a set.
import { EFFORT, get, REPORT, set } from "./scratch";

export const WORD: usize = 8;
const WORD_BITS: i32 = 64;

/** The directions, as in src/search/board.ts. */
export const LEFT: i32 = 0;
export const UP: i32 = 1;
export const RIGHT: i32 = 2;
export const DOWN: i32 = 3;

/** A visit to a word costs this fraction of a unit of effort, as a power of two. */
const EFFORT_SHIFT: i32 = 3;

function dealsRows(stride: i32): bool {
  return stride < WORD_BITS;
}

/** `stride` is the length of a row, with the bit that ends it. */
function wordsFor(stride: i32, rows: i32): i32 {
  if (dealsRows(stride)) return (rows - 1) / ((WORD_BITS + 1) / stride) + 1;
  return max(stride, (stride * rows - 1) / WORD_BITS + 1);
}

/** The room that a set takes, with the words before and after it. */
export function setBytes(stride: i32, rows: i32): i32 {
  return (wordsFor(stride, rows) + 2 * (dealsRows(stride) ? 1 : stride)) * (WORD as i32);
}

/** A set is known by the address of its first word, and a word by its offset `at`, which is below `end`. */
@unmanaged
export class Grid {
  end: usize = 0;
  /** From a word to the one that holds its squares' neighbours: below them, and to their right. */
  downStep: usize = 0;
  rightStep: usize = 0;
  stride: i32 = 0;
  /** From a square's bit to that of its right neighbour, and to that of the next square dealt to its word. */
  rightShift: u64 = 0;
  dealShift: u64 = 0;

  layOut(stride: i32, rows: i32): void {
    const byRows = dealsRows(stride);
    this.stride = stride;
    this.end = (wordsFor(stride, rows) as usize) * WORD;
    this.downStep = ((byRows ? 1 : stride) as usize) * WORD;
    this.rightStep = byRows ? 0 : WORD;
    this.rightShift = byRows ? 1 : 0;
    this.dealShift = byRows ? stride : 1;
  }

  /** The place of a square in a set, as `word * 64 + bit`. */
  placeOf(row: i32, column: i32): i32 {
    const words = (this.end / WORD) as i32;
    if (dealsRows(this.stride)) return (row % words) * WORD_BITS + (row / words) * this.stride + column;
    const cell = row * this.stride + column;
    return (cell % words) * WORD_BITS + cell / words;
  }

  @inline seal(squares: usize): void {
    const end = squares + this.end;
    let ghost: usize = 0;
    do {
      store<u64>(end + ghost, load<u64>(squares + ghost) >> this.dealShift);
      ghost += WORD;
      store<u64>(squares - ghost, load<u64>(end - ghost) << this.dealShift);
    } while (ghost < this.downStep);
  }

  /** The squares of a word whose neighbour in this direction is in the set. `word` is the address of the set's word. */
  @inline toward(word: usize, direction: i32): u64 {
    if (direction === LEFT) return load<u64>(word - this.rightStep) << this.rightShift;
    if (direction === RIGHT) return load<u64>(word + this.rightStep) >> this.rightShift;
    return load<u64>(direction === UP ? word - this.downStep : word + this.downStep);
  }

  @inline across(word: usize): u64 {
    return this.toward(word, LEFT) | this.toward(word, RIGHT);
  }

  @inline along(word: usize): u64 {
    return this.toward(word, UP) | this.toward(word, DOWN);
  }

  /** The squares of a word that have any neighbour in the set. */
  @inline around(word: usize): u64 {
    return this.across(word) | this.along(word);
  }

  @inline clear(squares: usize): void {
    for (let at: usize = 0, end = this.end; at < end; at += WORD) store<u64>(squares + at, 0);
  }

  @inline flip(squares: usize, place: i32): void {
    const word = squares + ((place >> 6) as usize) * WORD;
    store<u64>(word, load<u64>(word) ^ ((1 as u64) << place));
  }

  /** Counts this many passes over the words of a set. */
  @inline charge(passes: i32): void {
    set(REPORT, EFFORT, get(REPORT, EFFORT) + (((passes * ((this.end / WORD) as i32)) >> EFFORT_SHIFT) + 1));
  }

  /** Spreads a set over the squares of `open` that it is joined to, by passes down and up in turn. It leaves the set sealed. */
  flood(squares: usize, open: usize): void {
    const last = squares + this.end - WORD;
    const toOpen = open - squares;
    const shift = this.rightShift;
    // The word before is always a neighbour, and is carried along. On a wide board, the rows above and below lie further off.
    const rowStep: usize = this.rightStep === 0 ? 0 : this.downStep;
    let passes = 0;
    for (let gained: u64 = 1; gained !== 0; passes += 2) {
      if (rowStep !== 0) this.seal(squares);
      gained = 0;
      let carried = load<u64>(last) << this.dealShift;
      for (let word = squares; word <= last; word += WORD) {
        const before = load<u64>(word);
        carried = this.fillRows(before | carried | load<u64>(word - rowStep), load<u64>(word + toOpen), shift);
        store<u64>(word, carried);
        gained |= carried ^ before;
      }
      carried = load<u64>(squares) >> this.dealShift;
      for (let word = last; word >= squares; word -= WORD) {
        const before = load<u64>(word);
        carried = this.fillRows(before | carried | load<u64>(word + rowStep), load<u64>(word + toOpen), shift);
        store<u64>(word, carried);
        gained |= carried ^ before;
      }
    }
    this.seal(squares);
    this.charge(passes);
  }

  /**
   * Spreads squares along the rows of their word: three steps to the left, and to the right as far as the carry of an addition
   * runs, which is the end of the open stretch. A `shift` of 0 is a word without rows.
   */
  @inline private fillRows(squares: u64, open: u64, shift: u64): u64 {
    const start = squares & open;
    const filled = (start | (start >> shift) | (((start & (0 - shift)) + open) ^ open)) & open;
    return filled | ((filled >> (2 * shift)) & open & (open >> shift));
  }
}
