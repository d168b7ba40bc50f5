// Builds a level from the rows of a board, or says why they make none.
import { plural, type Reading, type Square } from "@solveyard/solver";
import { BOX, GOAL, type Level, WALL } from "../level.ts";
import { expandRows, type Fault, faultAt, MAX_SIDE, type Row } from "./rows.ts";

const PLAYER = 8;
/** Before a row's first symbol or after its last, from where nothing stops a walk to the edge. */
const OUTSIDE = 16;
const REACHED = 32;
const UNKNOWN = 64;

const SYMBOLS_HINT = "--symbols names a file's own symbols";

const FLAGS_OF_SYMBOL = new Uint8Array(128).fill(UNKNOWN);
for (const [symbols, flags] of [
  [" -_", 0],
  ["#W", WALL],
  [".o", GOAL],
  ["$b", BOX],
  ["*B", BOX | GOAL],
  ["@pm", PLAYER],
  ["+PM", PLAYER | GOAL],
] as const) {
  for (const symbol of symbols) FLAGS_OF_SYMBOL[symbol.charCodeAt(0)] = flags;
}

/** Reused from board to board, since a file may hold a million. Each board gets a margin of one square. */
const grid = new Uint8Array((MAX_SIDE + 2) ** 2);
const queue = new Uint16Array(grid.length);

const POOL_BYTES = 16 * 1024;
let pool = new ArrayBuffer(0);
let pooled = 0;

/** Small levels share a buffer, as Node's small `Buffer`s do, because making one costs a tenth of reading such a level. */
function allocate(length: number): Uint8Array {
  if (pooled + length > pool.byteLength) [pool, pooled] = [new ArrayBuffer(Math.max(length, POOL_BYTES)), 0];
  pooled += length;
  return new Uint8Array(pool, pooled - length, length);
}

/** Adds a square to the `end` squares of the queue, unless it is a wall or is there already. Gives the new end. */
function reach(square: number, end: number): number {
  if (grid[square] & (WALL | REACHED)) return end;
  grid[square] |= REACHED;
  queue[end] = square;
  return end + 1;
}

/** Whether the player reaches any of `count` squares, which lie `step` apart. */
function reachesAny(first: number, step: number, count: number): boolean {
  for (let at = 0; at < count; at++) if (grid[first + at * step] & REACHED) return true;
  return false;
}

/** Turns one board's rows into a level. */
class LevelBuilder {
  private readonly stride: number;
  private player = -1;
  private boxesWritten = 0;
  private goalsWritten = 0;
  private boxes = 0;
  private goals = 0;
  private boxesOffGoals = 0;

  constructor(
    private readonly rows: readonly Row[],
    private readonly isSok: boolean,
  ) {
    this.stride = rows.reduce((widest, row) => Math.max(widest, row.text.length), 0) + 2;
  }

  build(): { puzzle: Level; origin: Square; warnings: string[] } | Fault {
    const fault = this.place() ?? this.flood() ?? this.findStrayBox() ?? this.checkCounts() ?? this.checkLetters();
    if (fault) return fault;
    const [puzzle, origin] = this.crop();
    return { puzzle, origin, warnings: this.warnings() };
  }

  private faultOn(square: number, describe: (place: string) => string): Fault {
    const row = Math.floor(square / this.stride);
    return faultAt(this.rows[row - 1].line, describe(`row ${row}, column ${square % this.stride}`));
  }

  private place(): Fault | null {
    const { rows, stride } = this;
    grid.fill(OUTSIDE, 0, stride * (rows.length + 2));
    for (let row = 0; row < rows.length; row++) {
      const { text } = rows[row];
      let started = false;
      for (let column = 0, square = (row + 1) * stride + 1; column < text.length; column++, square++) {
        const code = text.charCodeAt(column);
        const flags = code < FLAGS_OF_SYMBOL.length ? FLAGS_OF_SYMBOL[code] : UNKNOWN;
        started ||= flags !== 0;
        if (started) grid[square] = flags;
        if (flags <= WALL) continue;
        if (flags === UNKNOWN) {
          const symbol = JSON.stringify(rows[row].stray ?? String.fromCodePoint(text.codePointAt(column) ?? 0));
          return this.faultOn(square, (place) => `${symbol} in ${place} is not a board symbol; ${SYMBOLS_HINT}`);
        }
        if (flags & BOX) this.boxesWritten++;
        if (flags & GOAL) this.goalsWritten++;
        if (!(flags & PLAYER)) continue;
        if (this.player >= 0) return this.faultOn(square, (place) => `there is a second player in ${place}`);
        this.player = square;
      }
    }
    return this.player < 0 ? faultAt(rows[0].line, "the level has no player") : null;
  }

  /** Marks and counts the player's area, as if there were no boxes. */
  private flood(): Fault | null {
    const { stride } = this;
    let end = 0;
    queue[end++] = this.player;
    grid[this.player] |= REACHED;
    for (let at = 0; at < end; at++) {
      const square = queue[at];
      const flags = grid[square];
      if (flags & BOX) this.boxes++;
      if (flags & GOAL) this.goals++;
      else if (flags & BOX) this.boxesOffGoals++;
      if ((grid[square - stride] | grid[square - 1] | grid[square + 1] | grid[square + stride]) & OUTSIDE) {
        return this.faultOn(square, (place) => `the wall is open: the player can walk off the board from ${place}`);
      }
      end = reach(square - stride, end);
      end = reach(square - 1, end);
      end = reach(square + 1, end);
      end = reach(square + stride, end);
    }
    return null;
  }

  private findStrayBox(): Fault | null {
    if (this.boxes === this.boxesWritten) return null;
    const stray = grid.subarray(0, this.stride * (this.rows.length + 1)).indexOf(BOX);
    if (stray < 0) return null;
    return this.faultOn(stray, (place) => `the box in ${place} is walled off, outside the player's reach`);
  }

  private checkCounts(): Fault | null {
    const { boxes, goals } = this;
    if (boxes > 0 && goals >= boxes) return null;
    const within = goals < this.goalsWritten ? " within the player's reach" : "";
    const has = boxes === 0 ? "no box" : `${plural(boxes, "box", "boxes")} but ${plural(goals, "goal", "goals")}`;
    return faultAt(this.rows[0].line, `the level has ${has}${within}`);
  }

  /**
   * Other notations use SOK's letters for other squares. A board in one of them that is valid at all has spare goals,
   * since its boxes or its floor were taken for goals.
   */
  private checkLetters(): Fault | null {
    if (this.goals === this.boxes || this.isSok) return null;
    const written = this.rows.map((row) => row.text).join("");
    const doubt = (readings: string): Fault =>
      faultAt(this.rows[0].line, `${readings}; say which with --symbols, or give --notation sok`);
    if (written.includes("o") && written.includes("."))
      return doubt('"o" and "." may both be goals, or one of them may be a box or floor');
    if (!written.includes("B") || /[$*bp]/.test(written) || this.goals < 2 * this.boxes) return null;
    return doubt('"B" may be a box on a goal, as in SOK, or a plain box');
  }

  /** The level, and where its first square lies on the board as it is written. */
  private crop(): [Level, Square] {
    const { stride } = this;
    const height = this.rows.length + 2;
    let [top, bottom, left, right] = [0, height - 1, 0, stride - 1];
    while (!reachesAny((top + 1) * stride, 1, stride)) top++;
    while (!reachesAny((bottom - 1) * stride, 1, stride)) bottom--;
    while (!reachesAny(left + 1, stride, height)) left++;
    while (!reachesAny(right - 1, stride, height)) right--;
    const width = right - left + 1;
    const squares = allocate(width * (bottom - top + 1));
    let player = 0;
    for (let row = top, at = 0; row <= bottom; row++) {
      for (let square = row * stride + left; square <= row * stride + right; square++, at++) {
        const flags = grid[square];
        squares[at] = flags & REACHED ? flags & (GOAL | BOX) : WALL;
        if (square === this.player) player = at;
      }
    }
    return [{ width, height: bottom - top + 1, squares, player }, [top - 1, left - 1]];
  }

  private warnings(): string[] {
    const warnings: string[] = [];
    if (this.goals > this.boxes) {
      const spare = plural(this.goals - this.boxes, "spare goal", "spare goals");
      warnings.push(`the level has ${spare}; it is solved when every box is on a goal`);
    }
    if (this.boxesOffGoals === 0) {
      warnings.push("the level starts solved; --option circular=true demands at least one push");
    }
    return warnings;
  }
}

/** Judges a board, given as at least one written line. `isSok` says that its letters surely mean what they do in SOK. */
export function readBoard(
  lines: readonly Row[],
  title: string | null,
  isSok = false,
): Exclude<Reading<Level>, { type: "refused" }> {
  const { line } = lines[0];
  const rows = expandRows(lines);
  const built = "message" in rows ? rows : new LevelBuilder(rows, isSok).build();
  if ("message" in built) return { type: "invalid", title, line, message: built.message };
  const { warnings, puzzle, origin } = built;
  if (origin[0] === 0 && origin[1] === 0) return { type: "puzzle", title, line, warnings, puzzle };
  return { type: "puzzle", title, line, warnings, puzzle, origin };
}
