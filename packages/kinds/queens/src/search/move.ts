// The random moves that tabu search and late acceptance choose from.
import type { Random } from "@solveyard/solver";
import { NONE, type Plan } from "./plan.ts";

const SWAP_SHARE = 0.8;

/** A move of an attacked queen: an exchange of rows with `partner`, or, with no partner, a change to `row`. */
export class Move {
  column = NONE;
  partner = NONE;
  row = NONE;
  /** The change in cost. */
  delta = 0;

  /** Becomes a random move. A change goes to an empty row if there is one, since a solution has none. */
  draw(plan: Plan, random: Random): void {
    this.column = plan.attacked.draw(random);
    if (random.fraction() < SWAP_SHARE) {
      this.partner = plan.movable[random.below(plan.movable.length)];
      this.row = plan.rows[this.partner];
      this.delta = plan.swapDelta(this.column, this.partner);
      return;
    }
    const empty = plan.emptyRows.draw(random);
    this.partner = NONE;
    this.row = empty === NONE ? random.below(plan.size) : empty;
    this.delta = plan.changeDelta(this.column, this.row);
  }

  changes(plan: Plan): boolean {
    return this.row !== plan.rows[this.column];
  }

  play(plan: Plan): void {
    if (this.partner === NONE) plan.assign(this.column, this.row);
    else plan.swap(this.column, this.partner);
  }
}
