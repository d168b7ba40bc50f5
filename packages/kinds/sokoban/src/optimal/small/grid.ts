// A small level as bitboards.
import { BOX, GOAL, type Level, WALL } from "../../level.ts";

// A cell is `row * 8 + column` inside the outer wall. A set of cells is two integers: the low word has rows 0 to 3.

export const SIDE = 8;
const CELLS = SIDE * SIDE;
/** By direction, in the order left, up, right, down. */
export const STEPS = new Int8Array([-1, -SIDE, 1, SIDE]);

export function fitsGrid({ width, height }: Level): boolean {
  return width <= SIDE + 2 && height <= SIDE + 2;
}

/** Adds a cell to the set that starts at `at`. */
export function addCell(sets: Int32Array, at: number, cell: number): void {
  sets[at + (cell >> 5)] |= 1 << cell;
}

export function hasCell(sets: Int32Array, at: number, cell: number): boolean {
  return (sets[at + (cell >> 5)] & (1 << cell)) !== 0;
}

/** A level whose floor fits in 8×8 cells. */
export class Grid {
  readonly boxes: number[] = [];
  readonly goals: number[] = [];
  readonly player: number;
  readonly floor = new Int32Array(2);
  /** By cell, a bit for each direction in which it has floor beside it. */
  readonly exits = new Uint8Array(CELLS);

  constructor({ width, height, squares, player }: Level) {
    this.player = (Math.floor(player / width) - 1) * SIDE + (player % width) - 1;
    for (let row = 1; row < height - 1; row++) {
      for (let column = 1; column < width - 1; column++) {
        const square = row * width + column;
        const cell = (row - 1) * SIDE + column - 1;
        if (squares[square] === WALL) continue;
        addCell(this.floor, 0, cell);
        if (squares[square] & BOX) this.boxes.push(cell);
        if (squares[square] & GOAL) this.goals.push(cell);
        const walls =
          (squares[square - 1] & WALL) |
          ((squares[square - width] & WALL) << 1) |
          ((squares[square + 1] & WALL) << 2) |
          ((squares[square + width] & WALL) << 3);
        this.exits[cell] = walls ^ 15;
      }
    }
  }

  isOpen(cell: number, direction: number): boolean {
    return (this.exits[cell] & (1 << direction)) !== 0;
  }

  /**
   * A set for each direction: the cells from which a push, or a pull, could leave a box on a live cell. A cell is live
   * if a lone box on it can still be pushed to a goal, or pulled to where a box starts. No solution uses any other.
   */
  stands(pull: boolean): Int32Array {
    const stands = new Int32Array(8);
    const live = new Int32Array(2);
    const open = (pull ? this.boxes : this.goals).slice();
    for (const cell of open) addCell(live, 0, cell);
    for (let to = open.pop(); to !== undefined; to = open.pop()) {
      for (let direction = 0; direction < 4; direction++) {
        const from = to - STEPS[direction];
        if (!this.isOpen(to, direction ^ 2) || !(pull ? this.isOpen(to, direction) : this.isOpen(from, direction ^ 2)))
          continue;
        addCell(stands, direction * 2, pull ? to : from - STEPS[direction]);
        if (!hasCell(live, 0, from)) open.push(from);
        addCell(live, 0, from);
      }
    }
    return stands;
  }
}
