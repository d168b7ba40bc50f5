// The form of a level that every search works on: floor squares numbered without gaps, and a table of their neighbours.
import { BOX, GOAL, type Level, WALL } from "../level.ts";

/** Directions are 0 to 3, in the order of these letters. `direction ^ 2` is the opposite one. */
export const LETTERS = "lurd";

/** The values of an occupancy table, which has an entry for each floor square and one for `Board.wall`. */
export const FREE = 0;
export const HAS_BOX = 1;
export const IS_WALL = 2;

/** A level with its floor squares numbered from 0, row by row. */
export class Board {
  /** The number of floor squares. */
  readonly size: number;
  /** One more square, which stands for every wall and is its own neighbour. */
  readonly wall: number;
  /** The neighbour of a square, at `square * 4 + direction`. */
  readonly next: Int16Array;
  readonly isGoal: Uint8Array;
  readonly goals: Int16Array;
  /** Where the boxes and the player start. */
  readonly boxes: Int16Array;
  readonly player: number;
  /** Each floor square's index in `level.squares`, and the reverse. */
  readonly cellOf: number[] = [];
  readonly squareOf: Int16Array;

  constructor(readonly level: Level) {
    const { squares, width } = level;
    for (let cell = 0; cell < squares.length; cell++) if (squares[cell] !== WALL) this.cellOf.push(cell);
    this.size = this.cellOf.length;
    this.wall = this.size;
    this.squareOf = new Int16Array(squares.length).fill(this.wall);
    for (let square = 0; square < this.size; square++) this.squareOf[this.cellOf[square]] = square;
    this.next = new Int16Array((this.size + 1) * 4).fill(this.wall);
    this.isGoal = new Uint8Array(this.size + 1);
    const steps = [-1, -width, 1, width];
    const goals: number[] = [];
    const boxes: number[] = [];
    for (let square = 0; square < this.size; square++) {
      const cell = this.cellOf[square];
      for (let direction = 0; direction < 4; direction++) {
        this.next[square * 4 + direction] = this.squareOf[cell + steps[direction]] ?? this.wall;
      }
      if (squares[cell] & BOX) boxes.push(square);
      if (squares[cell] & GOAL) {
        goals.push(square);
        this.isGoal[square] = 1;
      }
    }
    this.goals = new Int16Array(goals);
    this.boxes = new Int16Array(boxes);
    this.player = this.squareOf[level.player];
  }

  /** The square of the straight distance between two squares, through any walls. */
  squaredDistance(one: number, other: number): number {
    const { cellOf, level } = this;
    const rows = Math.floor(cellOf[one] / level.width) - Math.floor(cellOf[other] / level.width);
    const columns = cellOf[one] - cellOf[other] - rows * level.width;
    return rows * rows + columns * columns;
  }

  /** A new occupancy table with boxes on these squares. */
  occupancy(boxes: ArrayLike<number> = this.boxes): Uint8Array {
    const occupied = new Uint8Array(this.size + 1);
    occupied[this.wall] = IS_WALL;
    for (let box = 0; box < boxes.length; box++) occupied[boxes[box]] = HAS_BOX;
    return occupied;
  }
}
