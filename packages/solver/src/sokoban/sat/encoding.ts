import type { Budget } from "../../core/budget.ts";
import type { ClauseSink } from "../../sat/engine.ts";
import type { Board } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import { ALWAYS, Circuit, NEVER } from "./circuit.ts";
import { Walking } from "./walking.ts";

/** A push that a step may make, and the variable that says it does. */
interface Choice {
  push: number;
  made: number;
}

/** The pushes with floor behind the box and a live square ahead. No solution puts a box on a dead square. */
function livePushes({ board, dead }: Distances): number[] {
  const { size, next, wall } = board;
  return [...Array(4 * size).keys()].filter((push) => next[push ^ 2] !== wall && !dead[next[push]]);
}

/** The floor of each 2×2 block that has a square off goal. If boxes fill it, none of them can ever move again. */
function freezingBlocks({ level, squareOf, wall, isGoal }: Board): number[][] {
  const { squares, width } = level;
  return [...Array(squares.length - width - 1).keys()]
    .map((cell) => [cell, cell + 1, cell + width, cell + width + 1].map((corner) => squareOf[corner]))
    .map((block) => block.filter((square) => square !== wall))
    .filter((floor) => floor.some((square) => !isGoal[square]));
}

/**
 * A level as bounded planning, written to an empty sink one step at a time. A step is one push with the walk before
 * it. Boxes have no names, only squares. A plan that is shorter than the horizon ends in steps with no push.
 */
export class PlanEncoding {
  private readonly steps: Choice[][] = [];
  private readonly board: Board;
  private readonly circuit: Circuit;
  private readonly pushes: number[];
  private readonly blocks: number[][];
  private walking: Walking | null = null;
  /** By square: the literals for a box and for the player after the last step. `NEVER` where none can be yet. */
  private boxes: number[];
  private player: number[];
  private idle = NEVER;

  constructor(
    distances: Distances,
    private readonly circular: boolean,
    sink: ClauseSink,
    private readonly budget: Budget,
  ) {
    const { board } = distances;
    this.board = board;
    this.circuit = new Circuit(sink);
    this.pushes = livePushes(distances);
    this.blocks = freezingBlocks(board);
    this.boxes = new Array(board.size).fill(NEVER);
    this.player = new Array(board.size).fill(NEVER);
    for (const square of board.boxes) this.boxes[square] = ALWAYS;
    this.player[board.player] = ALWAYS;
  }

  /** Adds steps up to this many, and returns a literal that is true just when the level is solved by then. */
  solvedWithin(horizon: number): number {
    while (this.steps.length < horizon) this.addStep();
    if (this.circular && horizon === 0) return NEVER;
    const { isGoal, goals, boxes } = this.board;
    // That no box is off goal says it all. With no goal to spare, saying that each is filled propagates much further.
    const onGoal = (box: number): number => (goals.length === boxes.length ? box : ALWAYS);
    return this.circuit.and(this.boxes.map((box, square) => (isGoal[square] ? onGoal(box) : -box)));
  }

  /** The pushes of a model, in order. */
  decode(isTrue: (variable: number) => boolean): number[] {
    return this.steps.flatMap((step) => step.filter(({ made }) => isTrue(made)).map(({ push }) => push));
  }

  private addStep(): void {
    const { circuit, board } = this;
    this.budget.work(board.size);
    const step = this.choices();
    const leaving: number[][] = this.boxes.map(() => []);
    const arriving: number[][] = this.boxes.map(() => []);
    for (const { push, made } of step) {
      leaving[push >> 2].push(made);
      arriving[board.next[push]].push(made);
    }
    // A push leaves the player where the box was. A step with none leaves no player, so no push can follow it.
    this.player = leaving.map((pushes) => circuit.atMostOne(pushes));
    const idle = -circuit.atMostOne(this.player);
    circuit.clause([-this.idle, idle]);
    if (this.circular && this.steps.length === 0) circuit.clause([-idle]);
    this.idle = idle;
    if (step.some(({ push }) => this.boxes[board.next[push]] === NEVER)) this.walking = null;
    this.boxes = this.boxes.map((before, square) => this.boxAfter(before, this.player[square], arriving[square]));
    for (const block of this.blocks) circuit.clause(block.map((square) => -this.boxes[square]));
    this.steps.push(step);
  }

  /** A push needs a box, a free square ahead, and the player's way to the square behind. */
  private choices(): Choice[] {
    const { circuit, board, boxes } = this;
    this.walking ??= new Walking(board, boxes, circuit, this.budget);
    const region = this.walking.region(boxes, this.player);
    return this.pushes.flatMap((push) => {
      const behind = board.next[push ^ 2];
      const needs = [boxes[push >> 2], -boxes[board.next[push]], region[behind], -boxes[behind]];
      if (needs.includes(NEVER)) return [];
      const made = circuit.variable();
      for (const need of needs) circuit.clause([-made, need]);
      return [{ push, made }];
    });
  }

  /** The effects of a step on one square, and the frame: nothing else changes it. */
  private boxAfter(before: number, left: number, arriving: number[]): number {
    if (left === NEVER && arriving.length === 0) return before;
    const { circuit } = this;
    const after = circuit.variable();
    circuit.clause([-left, -after]);
    for (const made of arriving) circuit.clause([-made, after]);
    circuit.clause([-before, after, left]);
    circuit.clause([before, -after, ...arriving]);
    return after;
  }
}
