import type { Budget } from "../../core/budget.ts";
import type { SearchContext } from "../../core/kind.ts";
import { type Board, CLASSIC_WIDTH, classicShapeOf } from "../board.ts";
import { type Metric, printSlides, type Slide } from "./moves.ts";

// A bitboard has five bits a row. The fifth is never set, so a shift sideways cannot wrap into another row.
const ROW = 5;
const BOARD = 0b01111_01111_01111_01111_01111;
const COLUMN_0 = 0b00001_00001_00001_00001_00001;
const EXIT = 1 << (3 * ROW + 1);

// A layout is two words that mark the first cells of the pieces, so pieces of one shape are interchangeable.
// `flat` marks the dominoes across and the singles, `tall` the upright dominoes and the singles. The number of the
// 2×2's bit stands in `flat`, above the board.
const SQUARE_SHIFT = 25;
const FLAT = 0;
const TALL = 1;
const PARENT = 2;
const RECORD = 3;

const FIRST_CAPACITY = 4096;
const GROWTH = 4;
const SLOTS_PER_LAYOUT = 2;
/** Eight dominoes or sixteen singles could not each have more places to go than this allows in all. */
const MAX_SUCCESSORS = 256;

function bitNumber(bit: number): number {
  return 31 - Math.clz32(bit);
}

function mirrored(cells: number): number {
  const outer = ((cells & COLUMN_0) << 3) | ((cells >> 3) & COLUMN_0);
  return outer | ((cells & (COLUMN_0 << 1)) << 1) | ((cells >> 1) & (COLUMN_0 << 1));
}

function spread(cells: number): number {
  return cells | (cells << 1) | (cells >> 1) | (cells << ROW) | (cells >> ROW);
}

function firstCellsOf(layouts: Int32Array, at: number): number {
  const flat = layouts[at + FLAT];
  return (flat & BOARD) | layouts[at + TALL] | (1 << (flat >> SQUARE_SHIFT));
}

function cellOf(bit: number): number {
  const number = bitNumber(bit);
  return number - Math.floor(number / ROW);
}

/**
 * Breadth-first search of the 4×5 game. The exit is in the middle, so a layout and its mirror image are equally far
 * from it, and only the one that is met first is kept.
 */
export class ClassicSearch {
  /** How many layouts are stored. They lie in the order found, which makes them the queue too. */
  count = 0;
  private layouts: Int32Array;
  /** Open addressing; a slot holds the offset of the end of a layout's record, or 0. */
  private slots: Int32Array;
  /** Where the layouts that one move reaches wait, two words each. */
  private readonly successors = new Int32Array(2 * MAX_SUCCESSORS);

  constructor(
    board: Board,
    private readonly metric: Metric,
    private readonly budget: Budget,
    private readonly foldsMirrors = true,
  ) {
    this.layouts = budget.allocate(Int32Array, FIRST_CAPACITY * RECORD);
    this.slots = budget.allocate(Int32Array, FIRST_CAPACITY * SLOTS_PER_LAYOUT);
    let flat = 0;
    let tall = 0;
    for (const cells of board.pieces) {
      const number = cells[0] + Math.floor(cells[0] / CLASSIC_WIDTH);
      const shape = classicShapeOf(cells);
      if (shape === "square") flat |= number << SQUARE_SHIFT;
      if (shape === "across" || shape === "single") flat |= 1 << number;
      if (shape === "upright" || shape === "single") tall |= 1 << number;
    }
    this.add(flat, tall, -1);
  }

  /** A shortest way to a layout whose 2×2 has its first cell among `goal`, or null if there is none. */
  run(goal = EXIT): Slide[] | null {
    if ((1 << (this.layouts[FLAT] >> SQUARE_SHIFT)) & goal) return [];
    for (let next = 0; next < this.count; next++) {
      this.budget.explore();
      if (this.expand(next * RECORD, goal)) return this.slidesTo((this.count - 1) * RECORD);
    }
    return null;
  }

  /** Stores the layouts that follow from one, and stops at the first that is a goal. */
  private expand(at: number, goal: number): boolean {
    if ((this.count + MAX_SUCCESSORS) * RECORD > this.layouts.length) this.grow();
    const { successors } = this;
    const end = this.listSuccessors(this.layouts[at + FLAT], this.layouts[at + TALL]);
    for (let word = 0; word < end; word += 2) {
      const flat = successors[word];
      if (this.add(flat, successors[word + 1], at) && (1 << (flat >> SQUARE_SHIFT)) & goal) return true;
    }
    return false;
  }

  private listSuccessors(flat: number, tall: number): number {
    const { successors } = this;
    const square = 1 << (flat >> SQUARE_SHIFT);
    const wide = (flat & ~tall & BOARD) | square;
    const high = (tall & ~flat) | square;
    const firsts = (flat & BOARD) | tall | square;
    const empty = BOARD & ~(firsts | (wide << 1) | (high << ROW) | (square << (ROW + 1)));
    const near = spread(empty);
    const wholePaths = this.metric === "moves";
    let end = 0;
    // Only a piece that touches an empty cell can move, and one that can does so with its first row or column.
    for (let movers = (firsts & near) | (wide & (near >> 1)) | (high & (near >> ROW)); movers !== 0; ) {
      const from = movers & -movers;
      movers ^= from;
      const right = (wide & from) === 0 ? 0 : 1;
      const down = (high & from) === 0 ? 0 : ROW;
      const top = from | (from << right);
      const room = empty | top | (top << down);
      const rowFits = room & (room >> right);
      const fits = rowFits & (rowFits >> down);
      let reached = spread(from) & fits;
      for (let before = from; wholePaths && reached !== before; reached = spread(reached) & fits) before = reached;
      for (reached ^= from; reached !== 0; reached &= reached - 1) {
        const to = reached & -reached;
        if (from === square) successors[end] = (flat & BOARD) | (bitNumber(to) << SQUARE_SHIFT);
        else successors[end] = down === 0 ? flat ^ from ^ to : flat;
        successors[end + 1] = right === 0 ? tall ^ from ^ to : tall;
        end += 2;
      }
    }
    return end;
  }

  /** Stores a layout unless it, or its mirror image, is known. */
  private add(flat: number, tall: number, parent: number): boolean {
    const { layouts, slots } = this;
    let twinFlat = flat;
    let twinTall = tall;
    if (this.foldsMirrors) {
      // A wide piece's mirror image starts one column before the mirror image of its first cell.
      const square = bitNumber(mirrored(1 << (flat >> SQUARE_SHIFT))) - 1;
      const flipped = mirrored(flat);
      twinTall = mirrored(tall);
      twinFlat = (flipped & twinTall) | ((flipped & ~twinTall) >> 1) | (square << SQUARE_SHIFT);
    }
    const mask = slots.length - 1;
    // A sum, so that a layout and its mirror image start at the same slot.
    let slot = (hashOf(flat, tall) + hashOf(twinFlat, twinTall)) & mask;
    for (let end = slots[slot]; end !== 0; end = slots[slot]) {
      const knownFlat = layouts[end - RECORD + FLAT];
      const knownTall = layouts[end - RECORD + TALL];
      if ((knownFlat === flat && knownTall === tall) || (knownFlat === twinFlat && knownTall === twinTall))
        return false;
      slot = (slot + 1) & mask;
    }
    const at = this.count++ * RECORD;
    layouts[at + FLAT] = flat;
    layouts[at + TALL] = tall;
    layouts[at + PARENT] = parent;
    slots[slot] = at + RECORD;
    return true;
  }

  private grow(): void {
    const { layouts, slots, budget } = this;
    const end = this.count * RECORD;
    this.layouts = budget.allocate(Int32Array, layouts.length * GROWTH);
    budget.release(slots.byteLength);
    this.slots = budget.allocate(Int32Array, slots.length * GROWTH);
    this.count = 0;
    for (let at = 0; at < end; at += RECORD) this.add(layouts[at + FLAT], layouts[at + TALL], layouts[at + PARENT]);
    budget.release(layouts.byteLength);
  }

  private slidesTo(last: number): Slide[] {
    const { layouts } = this;
    const slides: Slide[] = [];
    for (let at = last; layouts[at + PARENT] >= 0; at = layouts[at + PARENT]) {
      const before = firstCellsOf(layouts, layouts[at + PARENT]);
      const after = firstCellsOf(layouts, at);
      slides.push({ from: cellOf(before & ~after), to: cellOf(after & ~before) });
    }
    return slides.reverse();
  }
}

function hashOf(flat: number, tall: number): number {
  return Math.imul(flat ^ Math.imul(tall, 0x2c1b3c6d) ^ (flat >> 13), 0x297a2d39) >>> 12;
}

/** Solves a 4×5 board that holds only the traditional shapes. Null if it has no solution. */
export function searchClassic(board: Board, metric: Metric, { budget, stats }: SearchContext): string | null {
  const search = new ClassicSearch(board, metric, budget);
  try {
    const slides = search.run();
    return slides && printSlides(board, slides);
  } finally {
    stats.layouts = search.count;
  }
}
