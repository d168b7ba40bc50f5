// The search's clauses, given and learnt, in one typed array: the arena. A clause is named by its place in it.
import { type Budget, BudgetSpent } from "@solveyard/solver";
import { FALSE, signLiteral, TRUE } from "../engine.ts";
import type { Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import type { Trail } from "./trail.ts";
import { Watches } from "./watches.ts";

/** A clause is a run of words in the arena: its size, these fields, then its literals, of which the first two are watched. */
export const GLUE = 1;
export const FLAGS = 2;
export const HEADER = 3;

/** The bits of `FLAGS`: a conflict has used the clause since the last reduction, and vivification has tried it. */
export const USED = 1;
export const VIVIFIED = 2;

/** In place of a glue: a clause of the formula itself, and one that the next `collect` drops. */
export const ORIGINAL = 0;
export const DELETED = -1;

export const FIRST_CLAUSE = 1;
/** Places in the arena are 32-bit words themselves. */
const MAX_ARENA_WORDS = 2 ** 30;

/** The clauses of two or more literals, with their watches. */
export class Clauses {
  arena: Int32Array;
  end = FIRST_CLAUSE;
  originalCount = 0;
  readonly watches: Watches;
  /** How many units the last `collect` has applied. */
  private appliedUnits = 0;

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    readonly proof: ProofWriter | null,
  ) {
    this.arena = budget.allocate(Int32Array, 1024);
    this.watches = new Watches(budget);
  }

  /** Stores the first `size` literals and watches the first two. */
  add(literals: Int32Array, size: number, glue: number): number {
    const clause = this.end;
    const end = clause + HEADER + size;
    if (end > this.arena.length) this.grow(end);
    const { arena } = this;
    arena[clause] = size;
    arena[clause + GLUE] = glue;
    arena[clause + FLAGS] = 0;
    for (let at = 0; at < size; at++) arena[clause + HEADER + at] = literals[at];
    this.end = end;
    if (glue === ORIGINAL) this.originalCount++;
    this.watch(clause);
    return clause;
  }

  next(clause: number): number {
    return clause + HEADER + this.arena[clause];
  }

  literalsOf(clause: number): number[] {
    const literals: number[] = [];
    for (let at = clause + HEADER, end = this.next(clause); at < end; at++) literals.push(this.arena[at]);
    return literals;
  }

  /** Takes a clause of three or more literals out of propagation at once. */
  unwatch(clause: number): void {
    this.watches.remove(this.arena[clause + HEADER], clause);
    this.watches.remove(this.arena[clause + HEADER + 1], clause);
  }

  /** The variable whose value the clause forces at present, or 0. */
  forcedVariable(clause: number): number {
    for (let at = clause + HEADER; at < clause + HEADER + 2; at++) {
      const literal = this.arena[at];
      if (this.trail.values[literal] === TRUE && this.trail.reasons[literal >> 1] === clause) return literal >> 1;
    }
    return 0;
  }

  /**
   * Closes the gaps of deleted clauses and builds the watches anew. At level 0, where it needs a propagated trail, it
   * also drops true clauses and false literals.
   */
  collect(): void {
    const { arena, trail } = this;
    const simplifying = trail.level === 0 && trail.size > this.appliedUnits;
    // A checker may forget a unit when the clause that forced it is deleted, so the proof states each one.
    for (; simplifying && this.appliedUnits < trail.size; this.appliedUnits++) {
      this.proof?.add(trail.literals, this.appliedUnits, this.appliedUnits + 1);
    }
    this.originalCount = 0;
    let end = FIRST_CLAUSE;
    for (let clause = FIRST_CLAUSE, next = 0; clause < this.end; clause = next) {
      next = this.next(clause);
      if (simplifying && arena[clause + GLUE] !== DELETED) this.applyUnits(clause);
      if (arena[clause + GLUE] === DELETED) continue;
      if (arena[clause + GLUE] === ORIGINAL) this.originalCount++;
      const words = HEADER + arena[clause];
      if (end < clause) {
        const forced = this.forcedVariable(clause);
        if (forced !== 0) trail.reasons[forced] = end;
        for (let at = 0; at < words; at++) arena[end + at] = arena[clause + at];
      }
      end += words;
    }
    this.end = end;
    this.budget.work(end >> 4);
    this.watchAll();
  }

  /** The units and the clauses that were not learnt. Needs a propagated trail at level 0. */
  originals(): Omit<Formula, "variables"> {
    this.collect();
    const { arena, trail } = this;
    const literals = new Int32Array(2 * trail.size + this.end);
    let size = 0;
    for (let at = 0; at < trail.size; at++, size += 2) literals[size] = signLiteral(trail.literals[at]);
    for (let clause = FIRST_CLAUSE; clause < this.end; clause = this.next(clause)) {
      if (arena[clause + GLUE] !== ORIGINAL) continue;
      for (let at = clause + HEADER; at < this.next(clause); at++) literals[size++] = signLiteral(arena[at]);
      size++;
    }
    return { clauseCount: trail.size + this.originalCount, literals: literals.subarray(0, size) };
  }

  /** Drops the formula's own clauses, which live on elsewhere, and the learnt ones with an eliminated variable. */
  keepLearnt(isEliminated: (variable: number) => boolean): void {
    const { arena } = this;
    for (let clause = FIRST_CLAUSE; clause < this.end; clause = this.next(clause)) {
      if (arena[clause + GLUE] === ORIGINAL) arena[clause + GLUE] = DELETED;
      for (let at = clause + HEADER; at < this.next(clause) && arena[clause + GLUE] !== DELETED; at++) {
        if (isEliminated(arena[at] >> 1)) this.delete(clause);
      }
    }
    this.collect();
  }

  /** The clause still propagates until the next `collect`, unless it is unwatched. */
  delete(clause: number): void {
    this.arena[clause + GLUE] = DELETED;
    this.proof?.delete(this.arena, clause + HEADER, this.next(clause));
  }

  /** Deletes a clause that is true, and takes the false literals out of any other. */
  private applyUnits(clause: number): void {
    const { arena } = this;
    const { values } = this.trail;
    const first = clause + HEADER;
    const end = this.next(clause);
    let kept = first;
    for (let at = first; at < end; at++) {
      const literal = arena[at];
      if (values[literal] === TRUE) {
        this.delete(clause);
        return;
      }
      if (values[literal] === FALSE) continue;
      arena[at] = arena[kept];
      arena[kept++] = literal;
    }
    if (kept === end) return;
    this.proof?.add(arena, first, kept);
    this.proof?.delete(arena, first, end);
    arena[clause] = kept - first;
  }

  private watch(clause: number): void {
    const first = this.arena[clause + HEADER];
    const second = this.arena[clause + HEADER + 1];
    const tagged = this.arena[clause] === 2 ? -clause : clause;
    this.watches.add(first, second, tagged);
    this.watches.add(second, first, tagged);
  }

  /** Binary clauses come first in each list, because they propagate without a look at the arena. */
  private watchAll(): void {
    const { arena, watches, end } = this;
    watches.clear();
    for (let clause = FIRST_CLAUSE; clause < end; clause = this.next(clause)) {
      watches.expect(arena[clause + HEADER]);
      watches.expect(arena[clause + HEADER + 1]);
    }
    watches.layOut();
    for (let clause = FIRST_CLAUSE; clause < end; clause = this.next(clause)) {
      if (arena[clause] === 2) this.watch(clause);
    }
    for (let clause = FIRST_CLAUSE; clause < end; clause = this.next(clause)) {
      if (arena[clause] > 2) this.watch(clause);
    }
  }

  private grow(words: number): void {
    if (words > MAX_ARENA_WORDS) throw new BudgetSpent("memory");
    this.arena = this.budget.grow(this.arena, Math.min(2 * words, MAX_ARENA_WORDS));
  }
}
