// A level's floor as the checker sees it: where the player can walk, and how far a lone box is from the goals.
import { GOAL, type Level, WALL } from "../level.ts";
import type { Allowance } from "./allowance.ts";

/** Squares are indexes into `level.squares`. */
export interface Position {
  boxes: readonly number[];
  player: number;
}

/** A push of the box on a square, by one of `Floor.steps`. */
export interface Push {
  box: number;
  step: number;
}

const LETTERS = "lurd";

export class Floor {
  readonly steps: readonly number[];
  /** Those that are no wall, and the goals among them. */
  readonly squares: readonly number[];
  readonly goals: readonly number[];
  /** By square, a lower bound on the pushes that take a box from there to a goal. It is infinite if none can. */
  readonly distances: Float64Array;
  /** By square, the number of the last walk in which it held a box, and of the last that reached it. */
  private readonly blockedIn: Int32Array;
  private readonly reachedIn: Int32Array;
  /** By square, the step by which the walk arrived. */
  private readonly arrivals: Int32Array;
  private walks = 0;

  constructor(readonly level: Level) {
    const { squares, width } = level;
    this.steps = [-1, -width, 1, width];
    this.blockedIn = new Int32Array(squares.length);
    this.reachedIn = new Int32Array(squares.length);
    this.arrivals = new Int32Array(squares.length);
    this.distances = new Float64Array(squares.length).fill(Infinity);
    this.squares = [...squares.keys()].filter((square) => squares[square] !== WALL);
    this.goals = this.squares.filter((square) => this.isGoal(square));
    const queue = [...this.goals];
    for (const goal of queue) this.distances[goal] = 0;
    for (const to of queue) {
      for (const step of this.steps) {
        const from = to - step;
        if (this.distances[from] < Infinity || !this.hasRoomToPush(from, step)) continue;
        this.distances[from] = this.distances[to] + 1;
        queue.push(from);
      }
    }
  }

  isGoal(square: number): boolean {
    return (this.level.squares[square] & GOAL) !== 0;
  }

  /** No box on such a square can reach a goal. Walls count too. */
  isDead(square: number): boolean {
    return this.distances[square] === Infinity;
  }

  /** Whether the walls allow a push: they leave a square for the box, one before it and one behind it. */
  hasRoomToPush(box: number, step: number): boolean {
    const { squares } = this.level;
    return squares[box] !== WALL && squares[box + step] !== WALL && squares[box - step] !== WALL;
  }

  /** Walks everywhere that the player can. Returns the lowest square reached, which names the player's region. */
  walk({ boxes, player }: Position, allowance: Allowance): number {
    const { blockedIn, reachedIn, arrivals, steps } = this;
    const { squares } = this.level;
    const walk = ++this.walks;
    for (const box of boxes) blockedIn[box] = walk;
    reachedIn[player] = walk;
    const queue = [player];
    let lowest = player;
    for (const square of queue) {
      lowest = Math.min(lowest, square);
      for (const step of steps) {
        const next = square + step;
        if (reachedIn[next] === walk || blockedIn[next] === walk || squares[next] === WALL) continue;
        reachedIn[next] = walk;
        arrivals[next] = step;
        queue.push(next);
      }
    }
    allowance.spend(2 * queue.length + boxes.length);
    return lowest;
  }

  /** Whether the last `walk` came to a square. */
  isReached(square: number): boolean {
    return this.reachedIn[square] === this.walks;
  }

  /** The legal pushes in the position of the last `walk`, but for those onto a dead square. */
  pushesOf(boxes: readonly number[]): Push[] {
    const pushes: Push[] = [];
    for (const box of boxes) {
      for (const step of this.steps) {
        const isLegal = this.isReached(box - step) && this.blockedIn[box + step] !== this.walks;
        if (isLegal && !this.isDead(box + step)) pushes.push({ box, step });
      }
    }
    return pushes;
  }

  /** Legal pushes from a position as LURD text, with the walks between them. */
  lurdOf(start: Position, pushes: readonly Push[], allowance: Allowance): string {
    const letterOf = (step: number): string => LETTERS[this.steps.indexOf(step)];
    let position = start;
    let lurd = "";
    for (const push of pushes) {
      this.walk(position, allowance);
      const backwards = [letterOf(push.step).toUpperCase()];
      for (let square = push.box - push.step; square !== position.player; square -= this.arrivals[square]) {
        backwards.push(letterOf(this.arrivals[square]));
      }
      lurd += backwards.reverse().join("");
      position = after(position, push);
    }
    return lurd;
  }
}

/** The position that a push leads to. Boxes that were in rising order stay so. */
export function after({ boxes }: Position, { box, step }: Push): Position {
  const moved = boxes.filter((other) => other !== box);
  const place = moved.findIndex((other) => other > box + step);
  moved.splice(place < 0 ? moved.length : place, 0, box + step);
  return { boxes: moved, player: box };
}
