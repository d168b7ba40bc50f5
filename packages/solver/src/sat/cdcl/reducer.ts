import { ACTIVITY, type Clauses, DELETED, FIRST_CLAUSE, GLUE } from "./clauses.ts";

const ACTIVITY_DECAY = 0.999;
const RESCALE_ABOVE = 1e20;
/** Clauses that span no more levels than this are kept for good. */
const CORE_GLUE = 2;
const FIRST_INTERVAL = 500;
const INTERVAL_PER_ROOT = 5;
/** Where learning bears fruit, the store may be this many times as large. */
const FRUITFUL_FACTOR = 2;
/** Rebuilding the watches takes time in step with the formula, so large formulas do it less often. */
const ORIGINALS_PER_CONFLICT = 50;

/** Decides which learnt clauses to forget. They all follow from the formula, so no choice changes the answer. */
export class Reducer {
  private increment = 1.5;
  private dueAt = FIRST_INTERVAL;

  constructor(private readonly clauses: Clauses) {}

  bump(clause: number): void {
    this.clauses.activities[clause + ACTIVITY] += this.increment;
  }

  decay(): void {
    this.increment /= ACTIVITY_DECAY;
    if (this.increment < RESCALE_ABOVE) return;
    const { clauses } = this;
    for (let clause = FIRST_CLAUSE; clause < clauses.end; clause = clauses.next(clause)) {
      clauses.activities[clause + ACTIVITY] /= RESCALE_ABOVE;
    }
    this.increment /= RESCALE_ABOVE;
  }

  isDue(conflicts: number): boolean {
    return conflicts >= this.dueAt;
  }

  /** Forgets the less active half of the clauses that may go. */
  reduce(conflicts: number, fruitful: boolean): void {
    const { clauses } = this;
    const { arena, activities } = clauses;
    const candidates: number[] = [];
    for (let clause = FIRST_CLAUSE; clause < clauses.end; clause = clauses.next(clause)) {
      if (arena[clause + GLUE] > CORE_GLUE && clauses.forcedVariable(clause) === 0) candidates.push(clause);
    }
    const median = Float32Array.from(candidates, (clause) => activities[clause + ACTIVITY]).sort()[
      candidates.length >> 1
    ];
    for (const clause of candidates) if (activities[clause + ACTIVITY] <= median) arena[clause + GLUE] = DELETED;
    clauses.collect();
    const interval = (FIRST_INTERVAL + INTERVAL_PER_ROOT * Math.sqrt(conflicts)) * (fruitful ? FRUITFUL_FACTOR : 1);
    this.dueAt = conflicts + Math.floor(interval + clauses.originalCount / ORIGINALS_PER_CONFLICT);
  }
}
