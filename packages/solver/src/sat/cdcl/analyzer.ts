import type { Budget } from "../../core/budget.ts";
import { type Clauses, GLUE, HEADER, ORIGINAL } from "./clauses.ts";
import type { VariableOrder } from "./order.ts";
import type { Reducer } from "./reducer.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";

const UNMARKED = 0;
/** In the learnt clause, resolved away, or implied by the clause's other literals. */
const COVERED = 1;
/** Shown not to follow from the clause's literals. */
const NEEDED = 2;

/** Bounds the recursion of minimisation. Stopping early only leaves a literal in. */
const MAX_DEPTH = 200;

/** Turns a conflict into the first-UIP clause, minimised. */
export class Analyzer {
  /** The asserted literal, then a literal of the level to jump back to, then the rest. */
  learnt = new Int32Array(0);
  size = 0;
  /** How many decision levels the clause spans. */
  glue = 0;
  jumpLevel = 0;
  private marks = new Uint8Array(0);
  private marked = new Int32Array(0);
  private markedCount = 0;
  /** By level: whether the clause has a literal there. */
  private levelInClause = new Uint8Array(0);

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly clauses: Clauses,
    private readonly order: VariableOrder,
    private readonly reducer: Reducer,
  ) {}

  reserve(capacity: number): void {
    this.learnt = this.budget.grow(this.learnt, capacity);
    this.marks = this.budget.grow(this.marks, capacity);
    this.marked = this.budget.grow(this.marked, capacity);
    this.levelInClause = this.budget.grow(this.levelInClause, capacity);
  }

  analyze(conflict: number): void {
    this.resolveToFirstUip(conflict);
    this.minimize();
    this.chooseJump();
    const { marks, marked } = this;
    for (let at = 0; at < this.markedCount; at++) marks[marked[at]] = UNMARKED;
  }

  private resolveToFirstUip(conflict: number): void {
    const { marks, marked, learnt, order } = this;
    const { levels, reasons, literals, level } = this.trail;
    const { arena } = this.clauses;
    let size = 1;
    let markedCount = 0;
    let open = 0;
    let place = this.trail.size;
    let clause = conflict;
    do {
      if (arena[clause + GLUE] !== ORIGINAL) this.reducer.bump(clause);
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
        const variable = arena[at] >> 1;
        if (marks[variable] !== UNMARKED || levels[variable] === 0) continue;
        marks[variable] = COVERED;
        marked[markedCount++] = variable;
        order.bump(variable);
        if (levels[variable] === level) open++;
        else learnt[size++] = arena[at];
      }
      do place--;
      while (marks[literals[place] >> 1] === UNMARKED);
      clause = reasons[literals[place] >> 1];
    } while (--open > 0);
    learnt[0] = literals[place] ^ 1;
    this.size = size;
    this.markedCount = markedCount;
  }

  /** Drops each literal that the others imply, and counts the levels. A level never loses its earliest literal. */
  private minimize(): void {
    const { learnt, levelInClause, size } = this;
    const { levels } = this.trail;
    let glue = 1;
    for (let at = 1; at < size; at++) {
      const level = levels[learnt[at] >> 1];
      glue += 1 - levelInClause[level];
      levelInClause[level] = 1;
    }
    let kept = 1;
    for (let at = 1; at < size; at++) {
      if (!this.isImplied(learnt[at] >> 1, 0)) learnt[kept++] = learnt[at];
    }
    for (let at = 1; at < kept; at++) levelInClause[levels[learnt[at] >> 1]] = 0;
    this.size = kept;
    this.glue = glue;
  }

  /** Whether every other literal of the variable's reason is covered, directly or through its own reason. */
  private isImplied(variable: number, depth: number): boolean {
    const { marks } = this;
    const { levels, reasons } = this.trail;
    const { arena } = this.clauses;
    const clause = reasons[variable];
    if (clause === NO_CLAUSE || depth > MAX_DEPTH) return false;
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      const other = arena[at] >> 1;
      if (marks[other] === COVERED || other === variable || levels[other] === 0) continue;
      // A level's implications all lead back to its decision, unless a literal of the clause on that level stops them.
      if (marks[other] === NEEDED || this.levelInClause[levels[other]] === 0) return false;
      const implied = this.isImplied(other, depth + 1);
      marks[other] = implied ? COVERED : NEEDED;
      this.marked[this.markedCount++] = other;
      if (!implied) return false;
    }
    return true;
  }

  private chooseJump(): void {
    const { learnt } = this;
    const { levels } = this.trail;
    this.jumpLevel = 0;
    for (let at = 1; at < this.size; at++) {
      const literal = learnt[at];
      if (levels[literal >> 1] <= this.jumpLevel) continue;
      this.jumpLevel = levels[literal >> 1];
      learnt[at] = learnt[1];
      learnt[1] = literal;
    }
  }
}
