// Conflict analysis. It resolves the false clause with the reasons of its literals until one literal of the current
// level is left, the first unique implication point (UIP), and then makes that clause shorter.
import type { Budget } from "@solveyard/solver";
import { type Clauses, GLUE, HEADER, ORIGINAL } from "./clauses.ts";
import type { Reducer } from "./reducer.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";

const UNMARKED = 0;
/** In the learnt clause, resolved away, or implied by the clause's other literals. */
const COVERED = 1;
/** Shown not to follow from the clause's literals. */
const NEEDED = 2;

/** Bounds the recursion of minimisation. Stopping early only leaves a literal in. */
const MAX_DEPTH = 200;

/** Between two conflicts, `marks` and `levelCounts` are all zero. */
export class Analyzer {
  /** The asserted literal, then a literal of the level to jump back to, then the rest. */
  learnt = new Int32Array(0);
  size = 0;
  /** How many decision levels the clause spans. */
  glue = 0;
  jumpLevel = 0;
  /** The first `involvedCount` are the variables that took part in the conflict. */
  involved = new Int32Array(0);
  involvedCount = 0;
  private marks = new Uint8Array(0);
  /** The variables that minimisation has marked. */
  private marked = new Int32Array(0);
  private markedCount = 0;
  /** By level: how many literals the clause has there. */
  private levelCounts = new Int32Array(0);

  constructor(
    private readonly budget: Budget,
    private readonly trail: Trail,
    private readonly clauses: Clauses,
    private readonly reducer: Reducer,
  ) {}

  reserve(capacity: number): void {
    const { budget } = this;
    this.learnt = budget.grow(this.learnt, capacity);
    this.involved = budget.grow(this.involved, capacity);
    this.marks = budget.grow(this.marks, capacity);
    this.marked = budget.grow(this.marked, capacity);
    this.levelCounts = budget.grow(this.levelCounts, capacity);
  }

  /** `withReasons` also counts the variables one step behind the learnt clause as involved. */
  analyze(conflict: number, withReasons: boolean): void {
    this.resolveToFirstUip(conflict);
    this.minimize();
    const { marks, marked, involved, learnt, levelCounts } = this;
    const { levels } = this.trail;
    for (let at = 1; at < this.size; at++) levelCounts[levels[learnt[at] >> 1]] = 0;
    for (let at = 0; at < this.markedCount; at++) marks[marked[at]] = UNMARKED;
    if (withReasons) this.involveReasons();
    for (let at = 0; at < this.involvedCount; at++) marks[involved[at]] = UNMARKED;
    this.chooseJump();
  }

  private resolveToFirstUip(conflict: number): void {
    const { marks, involved, learnt } = this;
    const { levels, reasons, literals, level } = this.trail;
    const { arena } = this.clauses;
    let size = 1;
    let count = 0;
    let open = 0;
    let place = this.trail.size;
    let clause = conflict;
    do {
      if (arena[clause + GLUE] !== ORIGINAL) this.reducer.noteUse(clause);
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
        const variable = arena[at] >> 1;
        if (marks[variable] !== UNMARKED || levels[variable] === 0) continue;
        marks[variable] = COVERED;
        involved[count++] = variable;
        if (levels[variable] === level) open++;
        else learnt[size++] = arena[at];
      }
      do place--;
      while (marks[literals[place] >> 1] === UNMARKED);
      clause = reasons[literals[place] >> 1];
    } while (--open > 0);
    learnt[0] = literals[place] ^ 1;
    this.size = size;
    this.involvedCount = count;
  }

  /** Drops each literal that the others imply, and counts the levels. A level never loses its earliest literal. */
  private minimize(): void {
    const { learnt, levelCounts, size } = this;
    const { levels } = this.trail;
    let glue = 1;
    for (let at = 1; at < size; at++) if (levelCounts[levels[learnt[at] >> 1]]++ === 0) glue++;
    this.markedCount = 0;
    let kept = 1;
    for (let at = 1; at < size; at++) {
      const variable = learnt[at] >> 1;
      if (levelCounts[levels[variable]] > 1 && this.isImplied(variable, 0)) levelCounts[levels[variable]]--;
      else learnt[kept++] = learnt[at];
    }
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
      if (!this.cover(other, depth + 1)) return false;
    }
    return true;
  }

  /** Finds out whether the clause's literals imply a variable that is not covered yet, and marks it with the answer. */
  private cover(variable: number, depth: number): boolean {
    // A level's implications all lead back to its decision, unless a literal of the clause on that level stops them.
    if (this.marks[variable] === NEEDED || this.levelCounts[this.trail.levels[variable]] === 0) return false;
    const implied = this.isImplied(variable, depth);
    this.marks[variable] = implied ? COVERED : NEEDED;
    this.marked[this.markedCount++] = variable;
    return implied;
  }

  /** Counts the variables in the reasons of the clause's literals as involved too, as MapleSAT does. */
  private involveReasons(): void {
    const { marks, involved, learnt } = this;
    const { levels, reasons } = this.trail;
    const { arena } = this.clauses;
    let count = this.involvedCount;
    for (let index = 0; index < this.size; index++) {
      const clause = reasons[learnt[index] >> 1];
      if (clause === NO_CLAUSE) continue;
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
        const variable = arena[at] >> 1;
        if (marks[variable] !== UNMARKED || levels[variable] === 0) continue;
        marks[variable] = COVERED;
        involved[count++] = variable;
      }
    }
    this.involvedCount = count;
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
