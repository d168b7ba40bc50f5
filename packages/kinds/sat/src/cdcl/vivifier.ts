// Vivification (Piette, Hamadi and Saïs; Luo, Li, Xiao, Manyà and Lü) shortens learnt clauses. It makes a clause's literals
// false in turn, until propagation meets a conflict or makes one of them true. The literals that led there form a clause
// by themselves.
import type { Budget } from "@solveyard/solver";
import { FALSE, TRUE } from "../engine.ts";
import { type Clauses, FIRST_CLAUSE, FLAGS, GLUE, HEADER, VIVIFIED } from "./clauses.ts";
import type { Propagator } from "./propagator.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";

/** The clauses up to the first glue have their turn first. Those past the second are soon forgotten anyway. */
const BEST_GLUE = 3;
const MAX_GLUE = 6;
/** One call takes no more clauses than one for each so many ticks of its effort. */
const TICKS_PER_CANDIDATE = 100;

interface Candidate {
  clause: number;
  /** The clause's literals, in the order in which to make them false. */
  literals: number[];
}

function byLiterals({ literals: first }: Candidate, { literals: second }: Candidate): number {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return (first[at] ?? 0) - (second[at] ?? 0);
}

export class Vivifier {
  private seen = new Uint8Array(0);
  private shorter = new Int32Array(0);
  /** By literal: how many of the candidates hold it. It is zero between calls. */
  private counts = new Int32Array(0);

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly clauses: Clauses,
    private readonly propagator: Propagator,
  ) {}

  reserve(capacity: number): void {
    this.seen = this.budget.grow(this.seen, capacity);
    this.shorter = this.budget.grow(this.shorter, capacity);
    this.counts = this.budget.grow(this.counts, 2 * capacity);
  }

  /** Starts and ends with a propagated trail at level 0. False if the formula turns out to have no model. */
  vivify(effort: number): boolean {
    const end = this.propagator.ticks + effort;
    return this.vivifyGlues(1, BEST_GLUE, end) && this.vivifyGlues(BEST_GLUE + 1, MAX_GLUE, end);
  }

  /** Tries the untried clauses whose glue is in this range, until the propagator's ticks reach `end`. */
  private vivifyGlues(lowest: number, highest: number, end: number): boolean {
    const { clauses, propagator } = this;
    const chosen: number[] = [];
    const most = (end - propagator.ticks) / TICKS_PER_CANDIDATE;
    for (let clause = FIRST_CLAUSE; clause < clauses.end; clause = clauses.next(clause)) {
      const glue = clauses.arena[clause + GLUE];
      if (glue < lowest || glue > highest || clauses.arena[clause] === 2) continue;
      if ((clauses.arena[clause + FLAGS] & VIVIFIED) === 0) chosen.push(clause);
    }
    for (const candidate of this.arrange(chosen.slice(Math.max(0, chosen.length - most)))) {
      const { ticks } = propagator;
      if (ticks >= end) break;
      clauses.arena[candidate.clause + FLAGS] |= VIVIFIED;
      if (!this.replace(candidate.clause, this.probe(candidate))) return false;
      this.budget.work(1 + ((propagator.ticks - ticks) >> 5));
    }
    this.trail.backtrack(0);
    return true;
  }

  /** Puts frequent literals first, and clauses that start alike side by side, so that they can share decisions. */
  private arrange(chosen: number[]): Candidate[] {
    const { counts } = this;
    const candidates = chosen.map((clause) => ({ clause, literals: this.clauses.literalsOf(clause) }));
    const byCount = (first: number, second: number): number => counts[second] - counts[first] || first - second;
    for (const { literals } of candidates) for (const literal of literals) counts[literal]++;
    for (const { literals } of candidates) {
      this.budget.work(literals.length);
      literals.sort(byCount);
    }
    for (const { literals } of candidates) for (const literal of literals) counts[literal] = 0;
    return candidates.sort(byLiterals);
  }

  /** Writes a part of the clause that holds by itself to `shorter`, and returns its size, or the clause's if none does. */
  private probe({ literals }: Candidate): number {
    const { trail, propagator } = this;
    const { values, levels, reasons } = trail;
    // The levels up to this one are those that the previous clause has left, and that this one would make too.
    let level = 0;
    for (const literal of literals) {
      if (level < trail.level && trail.literals[trail.levelEnds[level]] === (literal ^ 1)) {
        level++;
        continue;
      }
      if (values[literal] === FALSE && levels[literal >> 1] <= level) continue;
      trail.backtrack(level);
      if (values[literal] === TRUE) {
        if (levels[literal >> 1] === 0) return literals.length;
        this.shorter[0] = literal;
        return this.addCauses(reasons[literal >> 1], literal, 1);
      }
      trail.decide(literal ^ 1);
      level++;
      const conflict = propagator.propagate();
      if (conflict === NO_CLAUSE) continue;
      const size = this.addCauses(conflict, 0, 0);
      trail.backtrack(level - 1);
      return size;
    }
    return literals.length;
  }

  /** Appends the negations of the decisions that made the clause's literals false, all but `implied`. */
  private addCauses(clause: number, implied: number, from: number): number {
    const { trail, seen, shorter } = this;
    let size = from;
    let open = this.see(clause, implied);
    for (let at = trail.size - 1; open > 0; at--) {
      const literal = trail.literals[at];
      if (seen[literal >> 1] === 0) continue;
      if (trail.reasons[literal >> 1] === NO_CLAUSE) shorter[size++] = literal ^ 1;
      else open += this.see(trail.reasons[literal >> 1], literal);
      seen[literal >> 1] = 0;
      open--;
    }
    return size;
  }

  /** Marks the clause's variables above level 0, all but that of `implied`, and counts those that are new. */
  private see(clause: number, implied: number): number {
    const { seen } = this;
    const { arena } = this.clauses;
    let count = 0;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      const variable = arena[at] >> 1;
      if (arena[at] === implied || seen[variable] === 1 || this.trail.levels[variable] === 0) continue;
      seen[variable] = 1;
      count++;
    }
    return count;
  }

  /** Puts `shorter` in the clause's place, if it is shorter. False if it is a unit that propagates to a conflict. */
  private replace(clause: number, size: number): boolean {
    const { trail, clauses, shorter } = this;
    if (size >= clauses.arena[clause]) return true;
    trail.backtrack(0);
    clauses.proof?.add(shorter, 0, size);
    const glue = Math.min(clauses.arena[clause + GLUE], size - 1);
    clauses.delete(clause);
    if (size === 1) {
      trail.assign(shorter[0], NO_CLAUSE);
      return this.propagator.propagate() === NO_CLAUSE;
    }
    const added = clauses.add(shorter, size, glue);
    clauses.arena[added + FLAGS] = clauses.arena[clause + FLAGS];
    return true;
  }
}
