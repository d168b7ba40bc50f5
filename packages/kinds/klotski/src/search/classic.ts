// Breadth-first search of the 4×5 game on bitboards. It is the fast path for boards with only the traditional shapes.
import type { SearchContext } from "@solveyard/solver";
import { type Board, CLASSIC_CELLS, CLASSIC_WIDTH, classicShapeOf } from "../board.ts";
import { type Metric, printSlides, type Slide } from "./moves.ts";

// A bitboard has five bits a row. The fifth is never set, so a shift sideways cannot wrap into another row.
const ROW = 5;
const BOARD = 0b01111_01111_01111_01111_01111;
const COLUMN_0 = 0b00001_00001_00001_00001_00001;
const COLUMN_1 = 0b00010_00010_00010_00010_00010;
const EXIT = 1 << 16;

// A layout is two bitboards that mark the first cells of the pieces, so pieces of one shape are interchangeable.
// `flat` marks the dominoes across, `tall` the upright ones, and both mark the singles. The 2×2 is a mark in `flat`
// with one in `tall` to its right, where no other piece could start.
const FLAT = 0;
const TALL = 1;
/** The first cells of the pieces whose every move leads to a layout that is known. */
const SPENT = 2;
/** The latest earlier record with the same hash. */
const LINK = 3;
const PARENT = 4;
/** The move from the parent: the numbers of its two cells' bits, and the cells where its piece could start. */
const MOVE = 5;
const FITS = 6;
const RECORD = 7;
const FROM_SHIFT = 5;

/** No set of pieces has more layouts. */
export const MAX_LAYOUTS = 964_656;
const MAX_HASH_BITS = 18;
/** The most layouts that are expanded between two calls on the budget. */
const BATCH = 1024;

// A search takes about a millisecond, so fresh tables would cost a large part of it, and the compiler makes quicker
// code for tables that it knows. These are used again by each search, which reads nothing that an earlier one wrote.
// The system backs only the pages that are touched, and those are what the budget counts.
/** The layouts in the order found, which makes them the queue too. Offset 0 is left unused, to mean none. */
const records = new Int32Array((MAX_LAYOUTS + 1) * RECORD);
/** For each hash, the latest record that has it. */
const heads = new Int32Array(1 << MAX_HASH_BITS);
/** For the number of a cell's bit, the bit of its mirror image. */
const MIRROR_BITS = Int32Array.from({ length: 5 * ROW }, (_, number) => mirrored(1 << number));

function mirrored(cells: number): number {
  return ((cells & COLUMN_0) << 3) | ((cells >> 3) & COLUMN_0) | ((cells & COLUMN_1) << 1) | ((cells >> 1) & COLUMN_1);
}

function spread(cells: number): number {
  return cells | (cells << 1) | (cells >> 1) | (cells << ROW) | (cells >> ROW);
}

/** Takes the sums of a layout's words and its twin's, so that both have the same hash. */
function hashOf(flats: number, talls: number, shift: number): number {
  return Math.imul(Math.imul(flats, 0x2c1b3c6d) ^ talls, 0x297a2d39) >>> shift;
}

/**
 * Appends the layouts that follow the one at `at`, from `end` on, and returns the new end, with its bits inverted if
 * the last is a goal. Every move can be undone, so none leads further back than the layer before, which starts at `oldest`.
 *
 * The exit is in the middle, so a layout and its mirror image, its twin, are equally far from it and only the first
 * met is kept.
 *
 * It is one function on purpose: compiling it in parts and then again as a whole takes longer than forty searches.
 */
function expand(at: number, end: number, oldest: number, hashShift: number, wholePaths: number, goal: number): number {
  const flat = records[at + FLAT];
  const marks = records[at + TALL];
  const square = flat & ~marks & ((marks & ~flat) >> 1);
  const tall = marks ^ (square << 1);
  const single = flat & tall;
  const wide = flat ^ single;
  const high = (tall ^ single) | square;
  const empty = BOARD & ~(flat | tall | (wide << 1) | (high << ROW) | (square << (ROW + 1)));
  const twinFlat = mirrored(single | (wide << 1));
  const twinTall = mirrored(tall | square);

  const across = empty & (empty >> 1);
  const upright = empty & (empty >> ROW);
  let movers = single & spread(empty);
  movers |= (wide ^ square) & ((across << ROW) | (across >> ROW) | (empty << 1) | (empty >> 2));
  movers |= (high ^ square) & ((upright << 1) | (upright >> 1) | (empty << ROW) | (empty >> (2 * ROW)));
  movers |= square & ((across << ROW) | (across >> (2 * ROW)) | (upright << 1) | (upright >> 2));

  for (movers &= ~(records[at + SPENT] & wholePaths); movers !== 0; ) {
    const number = 31 - Math.clz32(movers);
    const from = 1 << number;
    movers ^= from;
    const right = (wide >> number) & 1;
    const down = ((high >> number) & 1) * ROW;
    const top = from | (from << right);
    const room = empty | top | (top << down);
    const rowFits = room & (room >> right);
    const fits = rowFits & (rowFits >> down);
    let reached = spread(from) & fits;
    for (let before = from; ((reached ^ before) & wholePaths) !== 0; reached = spread(reached) & fits) before = reached;

    // Masks and shifts stand in for branches on the piece's shape, which the processor could not guess.
    const inFlat = (flat << (31 - number)) >> 31;
    const inTall = ((tall | square) << (31 - number)) >> 31;
    const isSquare = (square >> number) & 1;
    for (reached ^= from; reached !== 0; ) {
      const toNumber = 31 - Math.clz32(reached);
      const to = 1 << toNumber;
      reached ^= to;
      const twinTo = MIRROR_BITS[toNumber] >> right;
      const twinMoved = (MIRROR_BITS[number] >> right) | twinTo;
      const nextFlat = flat ^ ((from | to) & inFlat);
      const nextTall = marks ^ (((from | to) & inTall) << isSquare);
      const nextTwinFlat = twinFlat ^ (twinMoved & inFlat);
      const nextTwinTall = twinTall ^ ((twinMoved & inTall) << isSquare);
      const hash = hashOf(nextFlat + nextTwinFlat, nextTall + nextTwinTall, hashShift);
      let known = heads[hash];
      for (; known >= oldest; known = records[known + LINK]) {
        const differs = (records[known + FLAT] ^ nextFlat) | (records[known + TALL] ^ nextTall);
        const twinDiffers = (records[known + FLAT] ^ nextTwinFlat) | (records[known + TALL] ^ nextTwinTall);
        if (differs !== 0 && twinDiffers !== 0) continue;
        records[known + SPENT] |= differs === 0 ? to : twinTo;
        break;
      }
      if (known >= oldest) continue;
      records[end + FLAT] = nextFlat;
      records[end + TALL] = nextTall;
      records[end + SPENT] = to;
      records[end + LINK] = heads[hash];
      records[end + PARENT] = at;
      records[end + MOVE] = (number << FROM_SHIFT) | toNumber;
      records[end + FITS] = fits;
      heads[hash] = end;
      end = (end + RECORD) ^ (0 - ((goal >> toNumber) & isSquare));
      if (end < 0) return end;
    }
  }
  return end;
}

/**
 * Expands the records from `first` up to `stop`, or until one leads to a goal. It touches no object, since code that
 * does is compiled again whenever the engine forgets that object's shape between two searches.
 */
function expandBatch(
  first: number,
  stop: number,
  end: number,
  oldest: number,
  hashShift: number,
  wholePaths: number,
  goal: number,
): number {
  for (let at = first; at < stop && end > 0; at += RECORD) end = expand(at, end, oldest, hashShift, wholePaths, goal);
  return end;
}

/** Expands layer after layer from the first record. Returns the offset of a goal's record, or 0. */
function expandAll(hashShift: number, wholePaths: number, goal: number, { budget, stats }: SearchContext): number {
  let oldest = RECORD;
  let layerStart = RECORD;
  let layerEnd = RECORD;
  let end = 2 * RECORD;
  for (let at = RECORD; at < end; ) {
    if (at === layerEnd) {
      budget.hold((end - at) * records.BYTES_PER_ELEMENT);
      stats.layouts = end / RECORD - 1;
      oldest = layerStart;
      layerStart = at;
      layerEnd = end;
    }
    const allowed = Math.max(1, Math.min(BATCH, budget.limits.states - budget.explored)) | 0;
    const stop = Math.min(layerEnd, at + allowed * RECORD);
    end = expandBatch(at, stop, end, oldest, hashShift, wholePaths, goal);
    const next = end > 0 ? stop : records[~end - RECORD + PARENT] + RECORD;
    budget.explore((next - at) / RECORD);
    at = next;
  }
  return end < 0 ? ~end - RECORD : 0;
}

/** A shortest path between two of the places where a piece fits. */
function pathOf(fits: number, from: number, to: number): string {
  let near = to;
  while ((spread(near) & from) === 0) near = spread(near) & fits;
  const step = spread(from) & near & -(spread(from) & near);
  const letter = step === from >> ROW ? "U" : step === from >> 1 ? "L" : step === from << 1 ? "R" : "D";
  return step === to ? letter : letter + pathOf(fits, step, to);
}

/** The cells of the slides are numbered as bits are. */
function slidesTo(last: number): Slide[] {
  const slides: Slide[] = [];
  for (let at = last; at !== RECORD; at = records[at + PARENT]) {
    const from = records[at + MOVE] >> FROM_SHIFT;
    const to = records[at + MOVE] - (from << FROM_SHIFT);
    slides.push({ from, to, path: pathOf(records[at + FITS], 1 << from, 1 << to) });
  }
  return slides;
}

/** Stores the board as the first record, and returns the bit of its 2×2. */
function storeStart(board: Board, hashShift: number): number {
  const firsts = { square: 0, across: 0, upright: 0, single: 0 };
  for (const cells of board.pieces) {
    firsts[classicShapeOf(cells) ?? "single"] |= 1 << (cells[0] + Math.floor(cells[0] / CLASSIC_WIDTH));
  }
  const { square, across, upright, single } = firsts;
  const flat = square | across | single;
  const tall = (square << 1) | upright | single;
  const twinFlat = mirrored(((square | across) << 1) | single);
  records.set([flat, tall, 0, 0], RECORD);
  heads[hashOf(flat + twinFlat, tall + mirrored(square | upright | single), hashShift)] = RECORD;
  return square;
}

/**
 * Breadth-first search of a 4×5 board that holds only the traditional shapes, for a layout whose 2×2 starts on one of
 * the cells in `goal`. Null if there is none.
 */
export function searchClassic(board: Board, metric: Metric, context: SearchContext, goal = EXIT): string | null {
  const { budget, stats } = context;
  // More empty cells make wider layers.
  const emptyCells = CLASSIC_CELLS - board.pieces.flat().length;
  const hashBits = Math.min(MAX_HASH_BITS, 9 + 2 * emptyCells);
  budget.hold(heads.BYTES_PER_ELEMENT << hashBits);
  heads.fill(0, 0, 1 << hashBits);
  stats.layouts = 1;
  if (storeStart(board, 32 - hashBits) & goal) return "";
  const last = expandAll(32 - hashBits, metric === "moves" ? -1 : 0, goal, context);
  if (last === 0) return null;
  budget.hold((last - Number(stats.layouts) * RECORD) * records.BYTES_PER_ELEMENT);
  stats.layouts = last / RECORD;
  return printSlides(slidesTo(last).reverse(), ROW);
}
