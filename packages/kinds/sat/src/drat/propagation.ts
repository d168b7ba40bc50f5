// The proof checker's own unit propagation. It prefers clauses that the refutation needs already, the core, so that few
// others join them and have to be checked in their turn (Heule, Hunt and Wetzler, "Trimming while checking clausal
// proofs").
import type { Budget } from "@solveyard/solver";
import { PairLists } from "./lists.ts";
import { type ClauseStore, CORE, LITERALS, NONE, PRESENT, STATE, withRoom } from "./store.ts";

/** Each literal has two watch lists: `2l` for clauses outside the core, and `2l + 1` for those in it. */
const OUTSIDE = 0;
const INSIDE = 1;

const WATCHES_PER_WORK = 32;

/**
 * The trail starts with the literals that the present clauses force by themselves. A check puts assumptions and their
 * consequences on top, and takes them off again. A present clause of two or more literals is watched by its first two.
 * A watch is a pair: the clause, and one of its literals, whose truth spares a look at the clause.
 */
export class Propagation {
  /** By literal: 1 if it is true, -1 if it is false, and 0 if it has no value. */
  values = new Int8Array(0);
  size = 0;
  private trail = new Int32Array(0);
  /** By variable: the clause that forced its value, or `NONE` for an assumption, and its place in the trail. */
  private reasons = new Int32Array(0);
  private places = new Int32Array(0);
  /** By variable: 1 if every clause behind its present value is in the core. */
  private traced = new Int8Array(0);
  private pending = new Int32Array(0);
  private readonly watches = new PairLists();
  /** How much of the trail has been propagated through the core, and how much through the other clauses. */
  private insideDone = 0;
  private outsideDone = 0;
  /** Where the last `visit` stopped within its list, or -1 if it reached the end. */
  private stoppedAt = -1;
  /** The watches that have come up for a visit, and that the budget has not heard of. */
  private unpaid = 0;

  constructor(
    private readonly store: ClauseStore,
    private readonly budget?: Budget,
  ) {}

  /** Makes room for the variables up to this one. */
  reserve(variable: number): void {
    const count = variable + 1;
    this.values = withRoom(this.values, 2 * count);
    this.trail = withRoom(this.trail, count);
    this.reasons = withRoom(this.reasons, count);
    this.places = withRoom(this.places, count);
    this.traced = withRoom(this.traced, count);
    this.pending = withRoom(this.pending, count);
    this.watches.reserve(4 * count);
  }

  assign(literal: number, reason: number): void {
    this.values[literal] = 1;
    this.values[literal ^ 1] = -1;
    this.reasons[literal >> 1] = reason;
    this.places[literal >> 1] = this.size;
    this.traced[literal >> 1] = 0;
    this.trail[this.size++] = literal;
  }

  /** Goes back to an earlier size of the trail, at which it was fully propagated. */
  undo(size: number): void {
    const { values, trail } = this;
    for (let at = size; at < this.size; at++) values[trail[at]] = values[trail[at] ^ 1] = 0;
    this.size = this.insideDone = this.outsideDone = size;
  }

  /** Makes a clause present. Its first two literals are then those that stay clear of falsity longest as `undo` goes back. */
  insert(clause: number): void {
    const { words } = this.store;
    words[clause + STATE] |= PRESENT;
    if (words[clause] < 2) return;
    this.moveBestTo(clause + LITERALS, this.store.after(clause));
    this.moveBestTo(clause + LITERALS + 1, this.store.after(clause));
    this.watch(clause);
  }

  remove(clause: number): void {
    this.store.words[clause + STATE] &= ~PRESENT;
    if (this.store.words[clause] >= 2) this.unwatch(clause);
  }

  /** Whether a literal on the trail rests on this clause. Such a literal is the clause's first. */
  isReason(clause: number): boolean {
    const first = this.store.words[clause + LITERALS];
    return this.values[first] > 0 && this.reasons[first >> 1] === clause;
  }

  /** Assigns all that the trail forces. Returns a clause that has become false, or `NONE`. */
  propagate(): number {
    this.budget?.work(1 + Math.floor(this.unpaid / WATCHES_PER_WORK));
    this.unpaid = 0;
    let resumeAt = 0;
    while (this.outsideDone < this.size) {
      while (this.insideDone < this.size) {
        const conflict = this.visit(this.trail[this.insideDone++] ^ 1, INSIDE, 0);
        if (conflict !== NONE) return conflict;
      }
      const conflict = this.visit(this.trail[this.outsideDone] ^ 1, OUTSIDE, resumeAt);
      if (conflict !== NONE) return conflict;
      if (this.stoppedAt < 0) this.outsideDone++;
      resumeAt = Math.max(this.stoppedAt, 0);
    }
    return NONE;
  }

  /** Adds a false clause to the core, with all the clauses that made it false. */
  traceConflict(clause: number): void {
    this.addToCore(clause);
    const { words } = this.store;
    for (let at = clause + LITERALS, end = this.store.after(clause); at < end; at++) this.traceValue(words[at] >> 1);
  }

  /** Adds to the core all the clauses that led to a variable's value. */
  traceValue(variable: number): void {
    const { traced, pending, reasons } = this;
    const { words } = this.store;
    if (traced[variable] === 1) return;
    traced[variable] = 1;
    pending[0] = variable;
    for (let count = 1; count > 0; ) {
      const reason = reasons[pending[--count]];
      if (reason === NONE) continue;
      this.addToCore(reason);
      for (let at = reason + LITERALS, end = at + words[reason]; at < end; at++) {
        const cause = words[at] >> 1;
        if (traced[cause] === 1) continue;
        traced[cause] = 1;
        pending[count++] = cause;
      }
    }
  }

  /**
   * Looks at the clauses of one side that watch a false literal, from an offset in their list, and returns one that is
   * false, or `NONE`. Outside the core it stops at the first literal that it forces, to give the core its turn again.
   */
  private visit(falsified: number, side: number, offset: number): number {
    const { values, watches } = this;
    const { words } = this.store;
    const { bounds } = watches;
    const list = 2 * falsified + side;
    const start = bounds[2 * list];
    let { pairs } = watches;
    let end = bounds[2 * list + 1];
    let conflict = NONE;
    this.stoppedAt = -1;
    this.unpaid += 1 + ((end - start - offset) >> 1);
    for (let at = start + offset; at < end; at += 2) {
      if (values[pairs[at + 1]] > 0) continue;
      const clause = pairs[at];
      const first = clause + LITERALS;
      const partner = words[first] === falsified ? words[first + 1] : words[first];
      pairs[at + 1] = partner;
      if (values[partner] > 0) continue;
      const stop = first + words[clause];
      let open = first + 2;
      while (open < stop && values[words[open]] < 0) open++;
      words[first] = partner;
      if (open < stop) {
        words[first + 1] = words[open];
        words[open] = falsified;
        end -= 2;
        pairs[at] = pairs[end];
        pairs[at + 1] = pairs[end + 1];
        at -= 2;
        watches.push(2 * words[first + 1] + side, clause, partner);
        pairs = watches.pairs;
        continue;
      }
      words[first + 1] = falsified;
      if (values[partner] < 0) {
        conflict = clause;
        break;
      }
      this.assign(partner, clause);
      if (side === INSIDE) continue;
      this.stoppedAt = at + 2 - start;
      break;
    }
    bounds[2 * list + 1] = end;
    return conflict;
  }

  private addToCore(clause: number): void {
    const { words } = this.store;
    if ((words[clause + STATE] & CORE) !== 0) return;
    if (words[clause] >= 2) this.unwatch(clause);
    words[clause + STATE] |= CORE;
    if (words[clause] >= 2) this.watch(clause);
  }

  private listOf(clause: number, watched: 0 | 1): number {
    const { words } = this.store;
    return 2 * words[clause + LITERALS + watched] + ((words[clause + STATE] & CORE) === 0 ? OUTSIDE : INSIDE);
  }

  private watch(clause: number): void {
    const { words } = this.store;
    this.watches.push(this.listOf(clause, 0), clause, words[clause + LITERALS + 1]);
    this.watches.push(this.listOf(clause, 1), clause, words[clause + LITERALS]);
  }

  private unwatch(clause: number): void {
    this.watches.remove(this.listOf(clause, 0), clause);
    this.watches.remove(this.listOf(clause, 1), clause);
  }

  /** Brings to `first` a literal that is not false or, if there is none before `end`, the one that became false last. */
  private moveBestTo(first: number, end: number): void {
    const { words } = this.store;
    const { values, places } = this;
    for (let at = first + 1; at < end && values[words[first]] < 0; at++) {
      const literal = words[at];
      if (values[literal] < 0 && places[literal >> 1] < places[words[first] >> 1]) continue;
      words[at] = words[first];
      words[first] = literal;
    }
  }
}
