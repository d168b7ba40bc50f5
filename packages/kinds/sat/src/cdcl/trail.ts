// The search's partial assignment, with the level and the reason of each value.
import type { Budget } from "@solveyard/solver";
import { FALSE, TRUE, UNSET } from "../engine.ts";

/** The reason of a decision, and of a unit that needs none. No clause lies at this place of the arena. */
export const NO_CLAUSE = 0;

/** A level is one decision and all that it forces. Level 0 has no decision, so its values hold for good. */
export class Trail {
  /** By literal. */
  values = new Int8Array(0);
  /** By variable, while it has a value: its level, and the clause that forced it. */
  levels = new Int32Array(0);
  reasons = new Int32Array(0);
  /** The true literals, in the order in which they were assigned. */
  literals = new Int32Array(0);
  size = 0;
  /** How many of the literals have had their watches visited. */
  propagated = 0;
  level = 0;
  /** By level: the size of the trail when the next level was opened. */
  levelEnds = new Int32Array(0);

  constructor(private readonly budget: Budget) {}

  /** Makes room for variables below `capacity`. */
  reserve(capacity: number): void {
    const { budget } = this;
    this.values = budget.grow(this.values, 2 * capacity);
    this.levels = budget.grow(this.levels, capacity);
    this.reasons = budget.grow(this.reasons, capacity);
    this.literals = budget.grow(this.literals, capacity);
    this.levelEnds = budget.grow(this.levelEnds, capacity);
  }

  assign(literal: number, reason: number): void {
    this.values[literal] = TRUE;
    this.values[literal ^ 1] = FALSE;
    this.levels[literal >> 1] = this.level;
    this.reasons[literal >> 1] = reason;
    this.literals[this.size++] = literal;
  }

  /** Undoes the levels above this one. */
  backtrack(level: number): void {
    if (this.level <= level) return;
    const { values, literals } = this;
    const size = this.levelEnds[level];
    for (let at = this.size - 1; at >= size; at--) {
      values[literals[at]] = UNSET;
      values[literals[at] ^ 1] = UNSET;
    }
    this.size = size;
    this.propagated = size;
    this.level = level;
  }

  /** Opens a level with an unset literal. */
  decide(literal: number): void {
    this.levelEnds[this.level++] = this.size;
    this.assign(literal, NO_CLAUSE);
  }
}
