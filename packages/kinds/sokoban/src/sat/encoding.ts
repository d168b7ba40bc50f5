// Encodes a level as a formula that is satisfiable just when the level can be solved within some number of pushes.

import type { ClauseSink } from "@solveyard/sat/engines";
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import { ALWAYS, Circuit, NEVER } from "./circuit.ts";
import type { Rules } from "./rules.ts";
import { Walking } from "./walking.ts";

/** A push that a step may make, and the variable that says it does. */
interface Choice {
  push: number;
  made: number;
}

/**
 * A level as bounded planning, written to an empty sink one step at a time. A step is one push with the walk before
 * it. Boxes have no names, only squares. A plan that is shorter than the horizon ends in steps with no push.
 */
export class PlanEncoding {
  private readonly steps: Choice[][] = [];
  private readonly board: Board;
  private readonly circuit: Circuit;
  private walking: Walking | null = null;
  /** By square: the literals for a box and for the player after the last step. `NEVER` where none can be yet. */
  private boxes: number[];
  private player: number[];
  private idle = NEVER;

  constructor(
    private readonly rules: Rules,
    private readonly circular: boolean,
    sink: ClauseSink,
    private readonly budget: Budget,
  ) {
    const { board } = rules;
    this.board = board;
    this.circuit = new Circuit(sink);
    this.boxes = new Array(board.size).fill(NEVER);
    this.player = new Array(board.size).fill(NEVER);
    for (const square of board.boxes) this.boxes[square] = ALWAYS;
    this.player[board.player] = ALWAYS;
  }

  extendTo(horizon: number): void {
    while (this.steps.length < horizon) this.addStep();
  }

  /** Adds steps up to this many, and returns a literal that is true just when the level is solved by then. */
  solvedWithin(horizon: number): number {
    this.extendTo(horizon);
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
    for (const squares of this.rules.exclusions) circuit.clause(squares.map((square) => -this.boxes[square]));
    this.steps.push(step);
  }

  /** A push needs a box, a free square ahead, and the player's way to the square behind. */
  private choices(): Choice[] {
    const { circuit, board, boxes } = this;
    this.walking ??= new Walking(board, boxes, circuit, this.budget);
    const region = this.walking.region(boxes, this.player);
    return this.rules.actions.flatMap(({ push, barredBy }) => {
      const behind = board.next[push ^ 2];
      const needs = [boxes[push >> 2], -boxes[board.next[push]], region[behind], -boxes[behind]];
      const bars = barredBy.map((squares) => squares.map((square) => -boxes[square]));
      if (needs.includes(NEVER) || bars.some((bar) => bar.every((literal) => literal === NEVER))) return [];
      const made = circuit.variable();
      for (const need of needs) circuit.clause([-made, need]);
      for (const bar of bars) circuit.clause([-made, ...bar]);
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
