// Chooses the search's decisions: which variable, by the order of the current mode, and which value, by its phases.
import type { Budget, Random } from "@solveyard/solver";
import { UNSET } from "../engine.ts";
import { ScoreHeap } from "./heap.ts";
import { MoveToFrontQueue } from "./queue.ts";
import type { Trail } from "./trail.ts";

const SCORE_DECAY = 0.95;
/** Encoders tend to number their main variables first, so those start ahead, by less than one conflict gives. */
const FIRST_SCORE = 0.001;

/** What the saved phases become at each rephasing, in turn. */
const REPHASINGS = ["best", "false", "best", "true", "best", "random"] as const;
/** The nth rephasing is followed by n times this many conflicts with none. */
const REPHASE_INTERVAL = 1000;

/** Only the order of the current mode is kept up to date. It holds every variable that is in a clause and has no value. */
export class Decider {
  private stable = true;
  private readonly heap: ScoreHeap;
  private readonly queue: MoveToFrontQueue;
  /** By variable: 1 if it was last true. */
  private phases = new Uint8Array(0);
  /** By variable: its literal in the longest trail without a conflict, or 0. */
  private targets = new Int32Array(0);
  private targetSize = 0;
  /** As `targets`, but only a rephasing resets it. */
  private best = new Int32Array(0);
  private bestSize = 0;
  private rephasings = 0;
  private rephaseAt = REPHASE_INTERVAL;

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly random: Random,
  ) {
    this.heap = new ScoreHeap(budget);
    this.queue = new MoveToFrontQueue(budget);
  }

  reserve(capacity: number): void {
    this.heap.reserve(capacity);
    this.queue.reserve(capacity);
    this.phases = this.budget.grow(this.phases, capacity);
    this.targets = this.budget.grow(this.targets, capacity);
    this.best = this.budget.grow(this.best, capacity);
  }

  /** Call for the variables of each clause. One that is in none needs no decision: unset, it counts as false. */
  include(variable: number): void {
    this.heap.scores[variable] ||= FIRST_SCORE / variable;
    this.heap.insert(variable);
    this.queue.insert(variable);
  }

  /** Call for a variable that has left the formula. */
  exclude(variable: number): void {
    this.queue.remove(variable);
  }

  /** Call at level 0. */
  setMode(stable: boolean): void {
    const { heap, queue } = this;
    this.stable = stable;
    queue.rewind();
    if (!stable) return;
    for (let variable = 1; variable < queue.stamps.length; variable++) {
      if (queue.stamps[variable] !== 0) heap.insert(variable);
    }
  }

  /** The higher it is, the sooner the variable is decided. */
  priority(variable: number): number {
    return this.stable ? this.heap.scores[variable] : this.queue.stamps[variable];
  }

  /** The next variable to decide, or 0 if all have values. */
  nextVariable(): number {
    const { heap, queue } = this;
    const { values } = this.trail;
    if (!this.stable) return queue.next(values);
    for (let variable = heap.peek(); variable !== 0; variable = heap.peek()) {
      if (values[2 * variable] === UNSET && queue.stamps[variable] !== 0) return variable;
      heap.pop();
    }
    return 0;
  }

  literalOf(variable: number, followsTarget: boolean): number {
    return (followsTarget && this.targets[variable]) || 2 * variable + 1 - this.phases[variable];
  }

  /** Favours the first `count` of these variables, which took part in a conflict. It may reorder them. */
  bump(variables: Int32Array, count: number): void {
    const { heap } = this;
    if (this.stable) {
      for (let at = 0; at < count; at++) heap.bump(variables[at]);
      heap.decay(SCORE_DECAY);
    } else {
      this.queue.bump(variables, count);
    }
  }

  /** Call before the levels above this one are undone. It saves their phases, and lets their variables be chosen again. */
  release(level: number): void {
    const { phases, heap, queue, stable } = this;
    const { literals, levelEnds, size } = this.trail;
    for (let at = size - 1, first = levelEnds[level]; at >= first; at--) {
      const literal = literals[at];
      phases[literal >> 1] = ~literal & 1;
      if (stable) heap.insert(literal >> 1);
      else queue.noteUnset(literal >> 1);
    }
  }

  /** Call at a conflict. The levels below it become the target if they hold more than it does. */
  noteTarget(): void {
    const { targets } = this;
    const { literals, levelEnds, level } = this.trail;
    const size = levelEnds[level - 1];
    if (size <= this.targetSize) return;
    this.targetSize = size;
    for (let at = 0; at < size; at++) targets[literals[at] >> 1] = literals[at];
    if (size <= this.bestSize) return;
    this.bestSize = size;
    for (let at = 0; at < size; at++) this.best[literals[at] >> 1] = literals[at];
  }

  /** Lets the next conflict set a target, however short its trail. */
  lowerTarget(): void {
    this.targetSize = 0;
  }

  /** Call at level 0. Now and then it replaces the saved phases, to move the search elsewhere (Biere and Fleury). */
  rephaseIfDue(conflicts: number): void {
    if (conflicts < this.rephaseAt) return;
    const { phases, best } = this;
    const choice = REPHASINGS[this.rephasings++ % REPHASINGS.length];
    for (let variable = 1; variable < phases.length; variable++) {
      if (choice === "random") phases[variable] = this.random.below(2);
      else if (choice !== "best") phases[variable] = choice === "true" ? 1 : 0;
      else if (best[variable] !== 0) phases[variable] = ~best[variable] & 1;
    }
    this.budget.work(phases.length >> 3);
    this.targets.fill(0);
    this.targetSize = 0;
    this.bestSize = 0;
    this.rephaseAt = conflicts + REPHASE_INTERVAL * this.rephasings;
  }
}
