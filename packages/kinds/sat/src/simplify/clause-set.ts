// The formula while it is simplified: clauses with full occurrence lists, subsumption, and self-subsuming resolution.
import type { Budget } from "@solveyard/solver";
import { packLiteral, signLiteral } from "../engine.ts";
import type { Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";

/** A clause is a run of words in the arena: its size, a 32-bit summary of its variables, then its literals. */
const SUMMARY = 1;
export const HEADER = 2;
/** In place of a size. */
const REMOVED = -1;
/** Subsumption is not tried through a variable that is in more clauses than this. */
const MAX_SUBSUMPTION_CANDIDATES = 500;
/** The occurrence lists are plain arrays, so their memory is an estimate. */
const BYTES_PER_LIST = 64;
const BYTES_PER_OCCURRENCE = 12;

/** What `compare` finds, if not a literal to drop. */
const UNRELATED = -1;
const SUBSUMED = 0;

/** No clause may repeat a variable. Every change is written to the proof. */
export class ClauseSet {
  arena: Int32Array;
  hasEmptyClause = false;
  /** Clauses visited so far. */
  ticks = 0;
  /** By literal: the number of its clauses. */
  readonly counts: Int32Array;
  /** By variable: 1 if one of its clauses has changed since this was last cleared. */
  readonly touched: Uint8Array;
  /** By literal: 1 if it is in the clause last given to `mark`. */
  readonly marks: Uint8Array;
  /** By literal: its clauses. Removed ones may linger in a list. */
  private readonly lists: number[][];
  private readonly all: number[] = [];
  /** The new and the shortened clauses, which `subsume` has still to try. */
  private readonly unchecked: number[] = [];
  private end = 0;

  constructor(
    formula: Formula,
    private readonly budget: Budget,
    private readonly proof: ProofWriter | null,
  ) {
    const literalCount = 2 * formula.variables + 2;
    budget.hold(BYTES_PER_LIST * literalCount);
    this.arena = budget.allocate(Int32Array, 2 * formula.literals.length);
    this.counts = budget.allocate(Int32Array, literalCount);
    this.touched = budget.allocate(Uint8Array, formula.variables + 1);
    this.marks = budget.allocate(Uint8Array, literalCount);
    this.lists = Array.from({ length: literalCount }, () => []);
    const clause = budget.allocate(Int32Array, formula.variables);
    for (let at = 0, size = 0; at < formula.literals.length; at++) {
      if (formula.literals[at] !== 0) {
        clause[size++] = packLiteral(formula.literals[at]);
      } else {
        this.add(clause, size);
        size = 0;
      }
    }
  }

  /** Adds a clause that follows from two others by resolution. */
  derive(literals: Int32Array, size: number): void {
    this.proof?.add(literals, 0, size);
    this.add(literals, size);
  }

  private add(literals: Int32Array, size: number): void {
    const clause = this.end;
    this.end += HEADER + size;
    this.budget.hold(BYTES_PER_OCCURRENCE * (size + 2));
    this.budget.work(size);
    if (this.end > this.arena.length) this.arena = this.budget.grow(this.arena, 2 * this.end);
    this.arena[clause] = size;
    for (let at = 0; at < size; at++) {
      this.arena[clause + HEADER + at] = literals[at];
      this.lists[literals[at]].push(clause);
      this.counts[literals[at]]++;
    }
    this.all.push(clause);
    this.noteChange(clause);
  }

  remove(clause: number): void {
    const { arena } = this;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      this.counts[arena[at]]--;
      this.touched[arena[at] >> 1] = 1;
    }
    if (arena[clause] > 1) this.proof?.delete(arena, clause + HEADER, clause + HEADER + arena[clause]);
    arena[clause] = REMOVED;
  }

  /** Removed clauses leave a list here, when it is next asked for. */
  clausesWith(literal: number): number[] {
    const list = this.lists[literal];
    if (list.length === this.counts[literal]) return list;
    let kept = 0;
    for (let at = 0; at < list.length; at++) if (this.arena[list[at]] !== REMOVED) list[kept++] = list[at];
    list.length = kept;
    return list;
  }

  mark(clause: number, value: 0 | 1): void {
    const { arena, marks } = this;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) marks[arena[at]] = value;
  }

  /** Lets each new or shortened clause remove those that it subsumes, and shorten others by resolution. */
  subsume(tickLimit: number): void {
    while (this.unchecked.length > 0 && !this.hasEmptyClause && this.ticks < tickLimit) {
      const clause = this.unchecked.pop() as number;
      if (this.arena[clause] === REMOVED) continue;
      const literal = this.rarestLiteral(clause);
      const candidates = this.counts[literal] + this.counts[literal ^ 1];
      if (this.arena[clause] > 1 && candidates > MAX_SUBSUMPTION_CANDIDATES) continue;
      this.mark(clause, 1);
      this.subsumeAmong(clause, this.clausesWith(literal));
      this.subsumeAmong(clause, this.clausesWith(literal ^ 1));
      this.mark(clause, 0);
      this.ticks += candidates;
      this.budget.work(1 + (candidates >> 4));
    }
  }

  toFormula(): Formula {
    const { arena } = this;
    const kept = this.all.filter((clause) => arena[clause] !== REMOVED);
    const literals = new Int32Array(kept.reduce((words, clause) => words + arena[clause] + 1, 0));
    let size = 0;
    for (const clause of kept) {
      for (let at = 0; at < arena[clause]; at++) literals[size++] = signLiteral(arena[clause + HEADER + at]);
      size++;
    }
    return { variables: this.touched.length - 1, clauseCount: kept.length, literals };
  }

  private noteChange(clause: number): void {
    const { arena } = this;
    let summary = 0;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      summary |= 1 << (arena[at] >> 1);
      this.touched[arena[at] >> 1] = 1;
    }
    arena[clause + SUMMARY] = summary;
    if (arena[clause] === 0) this.hasEmptyClause = true;
    this.unchecked.push(clause);
  }

  private rarestLiteral(clause: number): number {
    const { arena, counts } = this;
    let rarest = arena[clause + HEADER];
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      if (counts[arena[at]] + counts[arena[at] ^ 1] < counts[rarest] + counts[rarest ^ 1]) rarest = arena[at];
    }
    return rarest;
  }

  /** Goes backwards, because shortening a clause may take it out of the list. */
  private subsumeAmong(clause: number, others: number[]): void {
    const { arena } = this;
    for (let at = others.length - 1; at >= 0; at--) {
      const other = others[at];
      if (other === clause || arena[other] < arena[clause]) continue;
      if ((arena[clause + SUMMARY] & ~arena[other + SUMMARY]) !== 0) continue;
      const finding = this.compare(arena[clause], other);
      if (finding === SUBSUMED) this.remove(other);
      else if (finding !== UNRELATED) this.shorten(other, finding);
    }
  }

  /**
   * A clause that has all the marked literals follows from the marked clause. If it has just one of them negated, the
   * resolvent of the two is that clause without the negated literal, which this returns.
   */
  private compare(markedCount: number, other: number): number {
    const { arena, marks } = this;
    let shared = 0;
    let negated = SUBSUMED;
    for (let at = other + HEADER, end = at + arena[other]; at < end; at++) {
      shared += marks[arena[at]];
      if (marks[arena[at] ^ 1] === 1) negated = arena[at];
    }
    return shared === (negated === SUBSUMED ? markedCount : markedCount - 1) ? negated : UNRELATED;
  }

  private shorten(clause: number, literal: number): void {
    const { arena } = this;
    const list = this.lists[literal];
    const first = clause + HEADER;
    const last = first + --arena[clause];
    arena[arena.indexOf(literal, first)] = arena[last];
    arena[last] = literal;
    this.proof?.add(arena, first, last);
    if (last > first) this.proof?.delete(arena, first, last + 1);
    this.ticks += list.length >> 3;
    list.splice(list.indexOf(clause), 1);
    this.counts[literal]--;
    this.touched[literal >> 1] = 1;
    this.noteChange(clause);
  }
}
