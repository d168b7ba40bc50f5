// Decides which learnt clauses to forget. They all follow from the formula, so no choice here changes the answer.
// A clause is judged by its glue, which is the number of decision levels among its literals (Audemard and Simon).
import type { Budget } from "@solveyard/solver";
import { type Clauses, FIRST_CLAUSE, FLAGS, GLUE, HEADER, USED } from "./clauses.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";

/** Clauses with no more glue than this are kept for good. */
const CORE_GLUE = 2;
/** A clause with more glue than this is not counted again, since it would hardly become a good one. */
const MAX_RECOUNTED_GLUE = 30;
/** Of the other clauses that no conflict has used since the last reduction, this part goes. */
const FORGOTTEN_PART = 0.75;
/** The conflicts between two reductions grow with the square root of all the conflicts so far. */
const FIRST_INTERVAL = 500;
const BASE_INTERVAL = 1500;
const INTERVAL_PER_ROOT = 15;
/** Rebuilding the watches takes time in step with the formula, so large formulas do it less often. */
const ORIGINALS_PER_CONFLICT = 50;
/** Each new clause is compared with this many of those before it. */
const RECENT_CLAUSES = 20;

export class Reducer {
  private dueAt = FIRST_INTERVAL;
  /** By level: the last count of glue that met it. */
  private levelStamps = new Int32Array(0);
  private stamp = 0;
  /** A ring of the latest learnt clauses, with `NO_CLAUSE` in its free places. */
  private readonly recent = new Int32Array(RECENT_CLAUSES);
  private nextRecent = 0;
  /** By literal: 1 while it is in the clause that `noteLearnt` compares. */
  private inLearnt = new Uint8Array(0);

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly clauses: Clauses,
  ) {}

  reserve(capacity: number): void {
    this.levelStamps = this.budget.grow(this.levelStamps, capacity);
    this.inLearnt = this.budget.grow(this.inLearnt, 2 * capacity);
  }

  /** Call when a learnt clause takes part in a conflict. Its glue is counted again, and may fall. */
  noteUse(clause: number): void {
    const { levelStamps } = this;
    const { arena } = this.clauses;
    const { levels } = this.trail;
    const old = arena[clause + GLUE];
    arena[clause + FLAGS] |= USED;
    if (old <= CORE_GLUE || old > MAX_RECOUNTED_GLUE) return;
    const stamp = (this.stamp + 1) | 0;
    this.stamp = stamp;
    let glue = 0;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end && glue < old; at++) {
      const level = levels[arena[at] >> 1];
      if (levelStamps[level] !== stamp) glue++;
      levelStamps[level] = stamp;
    }
    arena[clause + GLUE] = Math.max(glue, 1);
  }

  /**
   * Call after the backjump, and before the clause's first literal is assigned. It deletes the recent clauses that hold
   * all its literals, as CaDiCaL does. None of them is a reason, because they hold that unassigned literal.
   */
  noteLearnt(clause: number): void {
    const { clauses, recent, inLearnt } = this;
    const { arena } = clauses;
    const end = clauses.next(clause);
    arena[clause + FLAGS] |= USED;
    for (let at = clause + HEADER; at < end; at++) inLearnt[arena[at]] = 1;
    for (let index = 0; index < RECENT_CLAUSES; index++) {
      if (recent[index] === NO_CLAUSE || !this.isSubsumed(recent[index], arena[clause])) continue;
      clauses.unwatch(recent[index]);
      clauses.delete(recent[index]);
      recent[index] = NO_CLAUSE;
    }
    for (let at = clause + HEADER; at < end; at++) inLearnt[arena[at]] = 0;
    recent[this.nextRecent] = clause;
    this.nextRecent = (this.nextRecent + 1) % RECENT_CLAUSES;
  }

  /** Call whenever clauses have moved in the arena. */
  forgetRecent(): void {
    this.recent.fill(NO_CLAUSE);
  }

  isDue(conflicts: number): boolean {
    return conflicts >= this.dueAt;
  }

  /** Forgets the unused clauses with the most glue and, among equals, the longest. */
  reduce(conflicts: number): void {
    const { clauses } = this;
    const { arena } = clauses;
    const unused = this.takeUnused();
    unused.sort((first, second) => arena[second + GLUE] - arena[first + GLUE] || arena[second] - arena[first]);
    for (const clause of unused.slice(0, FORGOTTEN_PART * unused.length)) clauses.delete(clause);
    clauses.collect();
    this.forgetRecent();
    const interval = BASE_INTERVAL + INTERVAL_PER_ROOT * Math.sqrt(conflicts);
    this.dueAt = conflicts + Math.floor(interval + clauses.originalCount / ORIGINALS_PER_CONFLICT);
  }

  /** Lists the clauses that may go, and marks the others unused for the next time. */
  private takeUnused(): number[] {
    const { clauses } = this;
    const { arena } = clauses;
    const unused: number[] = [];
    for (let clause = FIRST_CLAUSE; clause < clauses.end; clause = clauses.next(clause)) {
      if (arena[clause + GLUE] <= CORE_GLUE) continue;
      if ((arena[clause + FLAGS] & USED) === 0 && clauses.forcedVariable(clause) === 0) unused.push(clause);
      arena[clause + FLAGS] &= ~USED;
    }
    return unused;
  }

  /** Whether the clause holds all `size` literals of `inLearnt`, and more. */
  private isSubsumed(clause: number, size: number): boolean {
    const { inLearnt } = this;
    const { arena } = this.clauses;
    let spare = arena[clause] - size;
    if (spare <= 0) return false;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end && spare >= 0; at++) {
      spare -= 1 - inLearnt[arena[at]];
    }
    return spare >= 0;
  }
}
