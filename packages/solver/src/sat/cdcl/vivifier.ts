import type { Budget } from "../../core/budget.ts";
import { FALSE, TRUE, UNSET } from "../engine.ts";
import { ACTIVITY, type Clauses, DELETED, GLUE, HEADER, ORIGINAL } from "./clauses.ts";
import type { VariableOrder } from "./order.ts";
import type { Propagator } from "./propagator.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";

/** Clauses that span more levels are soon forgotten anyway. */
const MAX_GLUE = 6;

/**
 * Shortens learnt clauses, after Luo, Li, Xiao, Manyà and Lü. It makes a clause's literals false in turn, until
 * propagation meets a conflict or makes one of them true. The literals that led there form a clause by themselves.
 */
export class Vivifier {
  private seen = new Uint8Array(0);
  private shorter = new Int32Array(0);

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly clauses: Clauses,
    private readonly propagator: Propagator,
    private readonly order: VariableOrder,
  ) {}

  reserve(capacity: number): void {
    this.seen = this.budget.grow(this.seen, capacity);
    this.shorter = this.budget.grow(this.shorter, capacity);
  }

  /**
   * Tries the clauses from this place of the arena on. Starts and ends with a propagated trail at level 0. False if the
   * formula turns out to have no model.
   */
  vivify(from: number, effort: number): boolean {
    const { clauses, propagator } = this;
    const { arena } = clauses;
    const chosen: number[] = [];
    for (let clause = from; clause < clauses.end; clause = clauses.next(clause)) {
      if (arena[clause + GLUE] > ORIGINAL && arena[clause + GLUE] <= MAX_GLUE && arena[clause] > 2) chosen.push(clause);
    }
    chosen.sort((first, second) => arena[first + GLUE] - arena[second + GLUE] || second - first);
    const end = propagator.ticks + effort;
    for (const clause of chosen) {
      const { ticks } = propagator;
      if (ticks >= end) break;
      if (!this.replace(clause, this.probe(clause))) return false;
      this.budget.work(1 + ((propagator.ticks - ticks) >> 5));
    }
    return true;
  }

  /** Writes a part of the clause that holds by itself to `shorter`, and returns its size. */
  private probe(clause: number): number {
    const { trail, propagator } = this;
    const { arena } = this.clauses;
    const { scores } = this.order;
    const literals: number[] = [];
    for (let at = 0; at < arena[clause]; at++) literals.push(arena[clause + HEADER + at]);
    literals.sort((first, second) => scores[second >> 1] - scores[first >> 1]);
    for (const literal of literals) {
      if (trail.values[literal] === FALSE) continue;
      if (trail.values[literal] === TRUE) {
        this.shorter[0] = literal;
        return trail.levels[literal >> 1] === 0
          ? arena[clause]
          : this.addCauses(trail.reasons[literal >> 1], literal, 1);
      }
      trail.decide(literal ^ 1);
      const conflict = propagator.propagate();
      if (conflict !== NO_CLAUSE) return this.addCauses(conflict, 0, 0);
    }
    return arena[clause];
  }

  /** Appends the negations of the decisions that made the clause's literals false, all but `implied`. */
  private addCauses(clause: number, implied: number, from: number): number {
    const { trail, seen, shorter } = this;
    let size = from;
    this.see(clause, implied);
    for (let at = trail.size - 1; at >= trail.levelEnds[0]; at--) {
      const literal = trail.literals[at];
      if (seen[literal >> 1] === 0) continue;
      seen[literal >> 1] = 0;
      if (trail.reasons[literal >> 1] === NO_CLAUSE) shorter[size++] = literal ^ 1;
      else this.see(trail.reasons[literal >> 1], literal);
    }
    return size;
  }

  private see(clause: number, implied: number): void {
    const { arena } = this.clauses;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      if (arena[at] !== implied && this.trail.levels[arena[at] >> 1] > 0) this.seen[arena[at] >> 1] = 1;
    }
  }

  private replace(clause: number, size: number): boolean {
    const { trail, clauses, shorter } = this;
    this.undo();
    if (size >= clauses.arena[clause]) return true;
    clauses.proof?.add(shorter, 0, size);
    const glue = Math.min(clauses.arena[clause + GLUE], size - 1);
    clauses.arena[clause + GLUE] = DELETED;
    if (size > 1) {
      const added = clauses.add(shorter, size, glue);
      clauses.activities[added + ACTIVITY] = clauses.activities[clause + ACTIVITY];
      return true;
    }
    trail.assign(shorter[0], NO_CLAUSE);
    return this.propagator.propagate() === NO_CLAUSE;
  }

  /** Unlike the search's backtracking, it saves no phases. */
  private undo(): void {
    const { trail } = this;
    if (trail.level === 0) return;
    const size = trail.levelEnds[0];
    for (let at = size; at < trail.size; at++) {
      trail.values[trail.literals[at]] = UNSET;
      trail.values[trail.literals[at] ^ 1] = UNSET;
    }
    trail.size = size;
    trail.propagated = size;
    trail.level = 0;
  }
}
