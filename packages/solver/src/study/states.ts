// The exact value function of a puzzle: every position that can be reached, with its distance and its best moves.
import type { Budget } from "../core/budget.ts";
import type { Move, Play, PositionKeys } from "../core/play.ts";
import type { Measure } from "../core/values.ts";
import { StateTable } from "../search/state-table.ts";

const FIRST_CAPACITY = 1024;
const POSITIONS_BETWEEN_PAUSES = 8192;
const DEAD = 2 ** 31 - 1;
/** The links of the moves into one position end with this. */
const NO_MOVE = 0;

// The fields of a move, as the search backwards needs it.
/** The number of the position that it leaves, times two, plus its cost. */
const SOURCE = 0;
/** The move into the same position that was found before it. */
const EARLIER = 1;
const FIELDS = 2;

export interface State<Puzzle> {
  position: Puzzle;
  /** Null for a dead position. */
  distance: number | null;
  best: string[];
}

/** Searches forwards for all the positions, and then backwards from the solved ones for their distances. */
export class StateSpace<Puzzle> {
  private readonly keys: PositionKeys<Puzzle>;
  private readonly key: Int32Array;
  private readonly table: StateTable;
  private moves: Int32Array;
  private movesEnd = FIELDS;
  /** By position, the latest move that was found to lead there. */
  private latestInto: Int32Array;
  private distances = new Int32Array(0);

  constructor(
    private readonly play: Play<Puzzle>,
    start: Puzzle,
    private readonly measure: Measure,
    private readonly budget: Budget,
  ) {
    this.keys = play.keys(start);
    this.key = new Int32Array(this.keys.words);
    this.table = new StateTable(budget, this.keys.words);
    this.moves = budget.allocate(Int32Array, FIRST_CAPACITY);
    this.latestInto = budget.allocate(Int32Array, FIRST_CAPACITY);
    this.numberOf(start);
  }

  /** Does all the work that the budget counts, and so may throw `BudgetSpent`. It pauses with the number of positions so far. */
  *search(): Generator<number> {
    const solved: number[] = [];
    for (let number = 0; number < this.table.count; number++) {
      this.budget.explore();
      const position = this.positionOf(number);
      if (this.play.isSolved(position)) solved.push(number);
      else for (const move of this.play.moves(position, this.measure)) this.addMove(number, move);
      if ((number + 1) % POSITIONS_BETWEEN_PAUSES === 0) yield this.table.count;
    }
    this.findDistances(solved);
  }

  /** After the search: the positions, the start first and then by the fewest moves that reach them. */
  *states(): Generator<State<Puzzle>> {
    const { distances } = this;
    for (let number = 0; number < this.table.count; number++) {
      const position = this.positionOf(number);
      const distance = distances[number] === DEAD ? null : distances[number];
      const moves = distance ? this.play.moves(position, this.measure) : [];
      const best = moves.filter(({ cost, to }) => cost + distances[this.numberOf(to)] === distance);
      yield { position, distance, best: best.map(({ text }) => text) };
    }
  }

  private numberOf(position: Puzzle): number {
    this.keys.write(position, this.key);
    const { table, key } = this;
    // A full table grows even to look a key up, and after the search there may be no budget left for that.
    return this.distances.length > 0 ? table.find(key) : table.add(key);
  }

  private positionOf(number: number): Puzzle {
    this.table.read(number, this.key);
    return this.keys.read(this.key);
  }

  private addMove(from: number, { cost, to }: Move<Puzzle>): void {
    const { budget } = this;
    const into = this.numberOf(to);
    budget.work(this.key.length);
    if (into === this.latestInto.length) this.latestInto = budget.grow(this.latestInto, 2 * into);
    if (this.movesEnd === this.moves.length) this.moves = budget.grow(this.moves, 2 * this.movesEnd);
    this.moves[this.movesEnd + SOURCE] = 2 * from + cost;
    this.moves[this.movesEnd + EARLIER] = this.latestInto[into];
    this.latestInto[into] = this.movesEnd;
    this.movesEnd += FIELDS;
  }

  /** Breadth-first search, in which a move that costs nothing adds to the layer that is being read. */
  private findDistances(solved: number[]): void {
    const { moves, budget } = this;
    const distances = budget.allocate(Int32Array, this.table.count).fill(DEAD);
    for (const number of solved) distances[number] = 0;
    for (let [distance, layer] = [0, solved]; layer.length > 0; distance++) {
      const next: number[] = [];
      for (const number of layer) {
        if (distances[number] < distance) continue;
        budget.work(1);
        for (let move = this.latestInto[number]; move !== NO_MOVE; move = moves[move + EARLIER]) {
          const from = moves[move + SOURCE] >>> 1;
          const cost = moves[move + SOURCE] & 1;
          if (distances[from] <= distance + cost) continue;
          distances[from] = distance + cost;
          (cost === 0 ? layer : next).push(from);
        }
      }
      layer = next;
    }
    this.distances = distances;
  }
}
