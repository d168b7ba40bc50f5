// Answers what a search asks of every position: where the player can walk, which boxes can move, and what is closed off. It
// holds the position as bitboards in WebAssembly, and looks at up to 64 squares at once. The code is in assembly/survey.ts.
import type { Board } from "./board.ts";
import type { Effort } from "./effort.ts";
import { EFFORT, type Kernel, place } from "./kernel.ts";
import { keyWords } from "./position-key.ts";

export const NO_CORRAL = -1;

/** The sets of squares that are given from here. */
const LIVE = 1;
const GOALS = 2;
const TARGETS = 3;

/** Every answer is about the position last given to `take`. */
export class Survey {
  /** The pushes or pulls that were listed last, as `square * 4 + direction`. Those of one box stand together. */
  readonly moves: Int32Array;
  private readonly key: Int32Array;
  private readonly kernel: Kernel;
  private readonly address: number;

  /** No move is listed that takes a box to a `dead` square. */
  constructor(
    private readonly board: Board,
    dead: Uint8Array,
    private readonly effort: Effort,
  ) {
    const { size, boxes, level } = board;
    const { width, height } = level;
    const { kernel, address } = place((code) => code.surveyBytes(width, height, size, boxes.length), effort.budget);
    const { rows, code, buffer, report } = kernel;
    this.kernel = kernel;
    this.address = address;
    rows.set(board.cellOf);
    code.setUpSurvey(address, width, height, size, boxes.length);
    this.key = new Int32Array(buffer, report[0], keyWords(board));
    this.moves = new Int32Array(buffer, report[1], boxes.length * 4);
    let live = 0;
    for (let square = 0; square < size; square++) if (!dead[square]) rows[live++] = square;
    code.setSquares(address, LIVE, live);
    this.setSquares(GOALS, board.goals);
  }

  /** Takes the boxes of a key, with the player on this square. It returns the lowest square that the player can walk to. */
  take(key: Int32Array, player: number): number {
    for (let word = 1; word < key.length; word++) this.key[word] = key[word];
    return this.charge(this.kernel.code.take(this.address, player));
  }

  /** The number of `moves`: all the pushes, or all the pulls. */
  listMoves(pull: boolean): number {
    return this.listNear(pull, 0, 0, false);
  }

  /** The same for the boxes within some steps of a square on the empty floor or, with `isFar`, for all the others. */
  listNear(pull: boolean, square: number, steps: number, isFar: boolean): number {
    return this.charge(this.kernel.code.listMoves(this.address, +pull, square, steps, +isFar));
  }

  /**
   * The number of `moves` into a corral that must be dealt with, of which 0 means a dead position, or `NO_CORRAL`.
   * assembly/pi-corral.ts says why no other push is needed. `goalsMustFill` must be false for a search that leaves boxes out.
   */
  findForcedPushes(goalsMustFill = this.board.goals.length === this.board.boxes.length): number {
    return this.charge(this.kernel.code.findForcedPushes(this.address, +goalsMustFill));
  }

  /** Sets the squares that the two counts below expect the boxes on. */
  aimAt(targets: Int16Array): void {
    this.setSquares(TARGETS, targets);
  }

  /** The closed regions that hold a target, or that border a box which is not on one. */
  countCorrals(): number {
    return this.charge(this.kernel.code.countCorrals(this.address));
  }

  /** The boxes off the targets that the player cannot touch, and the empty targets that the player cannot walk to. */
  countShutOut(): number {
    return this.kernel.code.countShutOut(this.address);
  }

  private setSquares(set: number, squares: Int16Array): void {
    this.kernel.rows.set(squares);
    this.kernel.code.setSquares(this.address, set, squares.length);
  }

  private charge(answer: number): number {
    this.effort.add(this.kernel.report[EFFORT]);
    return answer;
  }
}
