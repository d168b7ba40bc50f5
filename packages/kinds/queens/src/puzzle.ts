// An N-Queens puzzle, its limits and its canonical text.

export const MAX_SIZE = 10_000_000;
export const TOO_LARGE = "the size is past the limit of 10,000,000 queens";
/** The most pinned queens, and the most starting rows, that one puzzle may list. */
const MAX_SQUARES = 5_000_000;
export const TOO_MANY_SQUARES = "the puzzle lists more than the limit of 5,000,000 squares";
/** The row of a queen that has none yet. */
export const UNASSIGNED = -1;
/** In the text form, the squares after this word are starting rows. */
export const START_WORD = "start";

/** Distinct squares, ordered by column and then by row. */
export interface Squares {
  columns: Int32Array;
  rows: Int32Array;
}

export interface Queens {
  size: number;
  /** Queens that must stay. They may attack each other, and even share a column. */
  pins: Squares;
  /** Where a search begins: at most one square in a column, and none in a pinned column. */
  starts: Squares;
}

export const NO_SQUARES: Squares = { columns: new Int32Array(0), rows: new Int32Array(0) };

/** Collects squares in any order, eight bytes each. */
export class SquareList {
  count = 0;
  private keys = new Float64Array(0);

  get isPastLimit(): boolean {
    return this.count > MAX_SQUARES;
  }

  add(column: number, row: number): void {
    if (this.count === this.keys.length) {
      const grown = new Float64Array(2 * this.count + 8);
      grown.set(this.keys);
      this.keys = grown;
    }
    this.keys[this.count++] = column * MAX_SIZE + row;
  }

  /** In order, without repeats. */
  toSquares(): Squares {
    if (this.count === 0) return NO_SQUARES;
    const keys = this.keys.subarray(0, this.count).sort();
    let distinct = 0;
    for (let at = 0; at < keys.length; at++) if (at === 0 || keys[at] !== keys[at - 1]) keys[distinct++] = keys[at];
    const squares = { columns: new Int32Array(distinct), rows: new Int32Array(distinct) };
    for (let at = 0; at < distinct; at++) {
      squares.columns[at] = keys[at] / MAX_SIZE;
      squares.rows[at] = keys[at] - squares.columns[at] * MAX_SIZE;
    }
    return squares;
  }
}

/** Why a number cannot be a board's size, or null. */
export function sizeFault(size: number): string | null {
  if (size > MAX_SIZE) return TOO_LARGE;
  if (Number.isNaN(size)) return "the size is not a number";
  return Number.isInteger(size) && size >= 1 ? null : `the size must be a whole number of at least 1, not ${size}`;
}

export function onBoard(size: number, index: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < size;
}

export function offBoard(size: number, what: string): string {
  return `${what} is off the board, whose columns and rows count from 0 to ${size - 1}`;
}

function sharedColumn({ columns: starts }: Squares, { columns: pins }: Squares): number | undefined {
  let pin = 0;
  return starts.find((column, at) => {
    while (pin < pins.length && pins[pin] < column) pin++;
    return column === starts[at - 1] || column === pins[pin];
  });
}

export interface ReadQueens {
  puzzle: Queens;
  warnings: string[];
}

/** The puzzle with these squares, which are on the board, or why there is none. */
export function queensOf(size: number, pinned: SquareList, starting: SquareList): ReadQueens | string {
  const [pins, starts] = [pinned.toSquares(), starting.toSquares()];
  const shared = sharedColumn(starts, pins);
  if (shared !== undefined) return `column ${shared} has a starting row and another queen besides`;
  const warnings = pins.rows.length < pinned.count ? ["a square is pinned more than once; it counts once"] : [];
  return { puzzle: { size, pins, starts }, warnings };
}

const SQUARES_PER_PIECE = 8192;

function printSquares({ columns, rows }: Squares): string {
  let text = "";
  // Joined in pieces, since millions of small strings held at once would take ten times the room of their text.
  for (let first = 0; first < rows.length; first += SQUARES_PER_PIECE) {
    const piece = rows.subarray(first, first + SQUARES_PER_PIECE);
    text += Array.from(piece, (row, at) => ` ${columns[first + at]},${row}`).join("");
  }
  return text;
}

export function printQueens({ size, pins, starts }: Queens): string {
  return `${size}${printSquares(pins)}${starts.rows.length > 0 ? ` ${START_WORD}` : ""}${printSquares(starts)}\n`;
}

/** The number of queens that a search may move. */
export function freeColumns({ size, pins: { columns } }: Queens): number {
  let free = size;
  for (let at = 0; at < columns.length; at++) if (at === 0 || columns[at] !== columns[at - 1]) free--;
  return free;
}
