// VMTF, variable move-to-front (Ryan; Biere and Fröhlich): the variables of the latest conflict are decided first. It
// follows the conflicts more closely than VSIDS does, and costs less.
import type { Budget } from "@solveyard/solver";
import { UNSET } from "../engine.ts";

const MAX_STAMP = 2 ** 30;
/** The gaps of Shell's sort, by Ciura. */
const SORT_GAPS = Int32Array.of(1750, 701, 301, 132, 57, 23, 10, 4, 1);

/**
 * A doubly linked list of variables, whose stamps rise from its back to its front. Variable 0 stands for both ends.
 * Every variable in front of `cursor` has a value, so the search for the next decision starts there.
 */
export class MoveToFrontQueue {
  /** By variable; 0 for one that is not in the queue. */
  stamps = new Int32Array(0);
  private older = new Int32Array(0);
  private newer = new Int32Array(0);
  private cursor = 0;
  private lastStamp = 0;

  constructor(private readonly budget: Budget) {}

  reserve(capacity: number): void {
    this.stamps = this.budget.grow(this.stamps, capacity);
    this.older = this.budget.grow(this.older, capacity);
    this.newer = this.budget.grow(this.newer, capacity);
  }

  /** Adds a variable that has no value, if it is not in the queue. */
  insert(variable: number): void {
    if (this.stamps[variable] === 0) this.pushFront(variable);
    this.noteUnset(variable);
  }

  remove(variable: number): void {
    const { older, newer } = this;
    if (this.stamps[variable] === 0) return;
    if (this.cursor === variable) this.cursor = older[variable];
    newer[older[variable]] = newer[variable];
    older[newer[variable]] = older[variable];
    this.stamps[variable] = 0;
  }

  noteUnset(variable: number): void {
    if (this.stamps[variable] > this.stamps[this.cursor]) this.cursor = variable;
  }

  /** Call when variables may have lost their values unnoted. */
  rewind(): void {
    this.cursor = this.older[0];
  }

  /** The foremost variable with no value, or 0. */
  next(values: Int8Array): number {
    const { older } = this;
    let variable = this.cursor;
    while (values[2 * variable] !== UNSET) variable = older[variable];
    this.cursor = variable;
    return variable;
  }

  /** Moves the first `count` of these variables, which all have values, to the front. They keep their order. */
  bump(variables: Int32Array, count: number): void {
    if (this.lastStamp > MAX_STAMP) this.restamp();
    this.sortByStamp(variables, count);
    for (let at = 0; at < count; at++) {
      this.remove(variables[at]);
      this.pushFront(variables[at]);
    }
  }

  private pushFront(variable: number): void {
    const { older, newer } = this;
    older[variable] = older[0];
    newer[variable] = 0;
    newer[older[0]] = variable;
    older[0] = variable;
    this.stamps[variable] = ++this.lastStamp;
  }

  /** The built-in sort would call a function for each comparison, which costs more than the rest of a conflict. */
  private sortByStamp(variables: Int32Array, count: number): void {
    const { stamps } = this;
    for (let pass = 0; pass < SORT_GAPS.length; pass++) {
      const gap = SORT_GAPS[pass];
      for (let next = gap; next < count; next++) {
        const variable = variables[next];
        const stamp = stamps[variable];
        let at = next;
        for (; at >= gap && stamps[variables[at - gap]] > stamp; at -= gap) variables[at] = variables[at - gap];
        variables[at] = variable;
      }
    }
  }

  private restamp(): void {
    this.lastStamp = 0;
    for (let variable = this.newer[0]; variable !== 0; variable = this.newer[variable]) {
      this.stamps[variable] = ++this.lastStamp;
    }
  }
}
