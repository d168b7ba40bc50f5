// Local search by Balint and Schöning's probSAT. It starts from a random assignment and flips one variable at a time.
import type { Budget, Random } from "@solveyard/solver";
import type { Occurrences } from "./occurrences.ts";

/** Flips that break more clauses than this are all as unlikely. */
const MAX_BREAKS = 31;
/** What a flip costs beyond the clauses that it visits, in ticks. */
const FLIP_TICKS = 8;
/** A near miss leaves no more clauses false than this number and this part of them together. */
const NEAR_MISS = 4;
const NEAR_MISS_PART = 0.01;

/** By the number of clauses that a flip breaks, its odds. These are Balint and Schöning's two shapes, from probSAT. */
function flipOdds(meanSize: number): Float64Array {
  const base = Math.min(0.8 * meanSize - 0.3, 5.4);
  const odds = (breaks: number): number => (meanSize < 3.5 ? (0.9 + breaks) ** -2.06 : base ** -breaks);
  // Rounding keeps the walk the same where powers differ in their last digit.
  return Float64Array.from({ length: MAX_BREAKS + 1 }, (_, breaks) => Math.fround(odds(breaks)));
}

/** Local search: flips a variable of a false clause, by preference one that breaks few others. It refutes nothing. */
export class Walker {
  flips = 0;
  /** The fewest clauses that have been false at once. */
  private fewestFalse = Infinity;
  /** By variable: its true literal, and the number of clauses that it alone makes true. */
  private readonly chosen: Int32Array;
  private readonly breaks: Int32Array;
  /** Two words a clause: how many of its literals are true, and the exclusive or of their variables. */
  private readonly supports: Int32Array;
  /** The first `falseCount` are the clauses that are false, and `falsePlaces` gives each its index here. */
  private readonly falseClauses: Int32Array;
  private readonly falsePlaces: Int32Array;
  private falseCount = 0;
  private readonly odds: Float64Array;

  constructor(
    private readonly formula: Occurrences,
    private readonly budget: Budget,
    private readonly random: Random,
  ) {
    const { variables, clauseCount, literals, starts } = formula;
    this.odds = flipOdds(literals.length / clauseCount);
    this.chosen = budget.allocate(Int32Array, variables + 1);
    this.breaks = budget.allocate(Int32Array, variables + 1);
    this.supports = budget.allocate(Int32Array, 2 * clauseCount);
    this.falseClauses = budget.allocate(Int32Array, clauseCount);
    this.falsePlaces = budget.allocate(Int32Array, clauseCount);
    for (let variable = 1; variable <= variables; variable++)
      this.chosen[variable] = 2 * variable + this.random.below(2);
    for (let clause = 0; clause < clauseCount; clause++) this.count(clause, starts[clause], starts[clause + 1]);
  }

  /** Goes on for about this many ticks. True at a model. */
  search(effort: number): true | null {
    const { firsts } = this.formula;
    for (let left = effort; left > 0 && this.falseCount > 0; ) {
      const literal = this.pick(this.falseClauses[this.random.below(this.falseCount)]);
      this.makeTrue(literal);
      if (this.falseCount < this.fewestFalse) this.fewestFalse = this.falseCount;
      const visited = firsts[(literal | 1) + 1] - firsts[literal & ~1];
      left -= FLIP_TICKS + visited;
      this.budget.work(1 + (visited >> 5));
      this.flips++;
    }
    return this.falseCount === 0 || null;
  }

  get hasComeNear(): boolean {
    return this.fewestFalse <= NEAR_MISS + NEAR_MISS_PART * this.formula.clauseCount;
  }

  isTrue(variable: number): boolean {
    return this.chosen[variable] === 2 * variable;
  }

  private count(clause: number, start: number, end: number): void {
    const { supports } = this;
    for (let at = start; at < end; at++) {
      const literal = this.formula.literals[at];
      if (this.chosen[literal >> 1] !== literal) continue;
      supports[2 * clause]++;
      supports[2 * clause + 1] ^= literal >> 1;
    }
    if (supports[2 * clause] === 0) this.noteFalse(clause);
    if (supports[2 * clause] === 1) this.breaks[supports[2 * clause + 1]]++;
  }

  private pick(clause: number): number {
    const { odds, breaks } = this;
    const { literals, starts } = this.formula;
    const last = starts[clause + 1] - 1;
    let total = 0;
    for (let at = starts[clause]; at <= last; at++) total += odds[Math.min(breaks[literals[at] >> 1], MAX_BREAKS)];
    let draw = total * this.random.fraction();
    for (let at = starts[clause]; at < last; at++) {
      draw -= odds[Math.min(breaks[literals[at] >> 1], MAX_BREAKS)];
      if (draw < 0) return literals[at];
    }
    return literals[last];
  }

  private makeTrue(literal: number): void {
    const { supports, breaks } = this;
    const { clauses, firsts } = this.formula;
    const variable = literal >> 1;
    this.chosen[variable] = literal;
    for (let at = firsts[literal], end = firsts[literal + 1]; at < end; at++) {
      const clause = clauses[at];
      const before = supports[2 * clause]++;
      if (before === 0) {
        this.noteTrue(clause);
        breaks[variable]++;
      } else if (before === 1) {
        breaks[supports[2 * clause + 1]]--;
      }
      supports[2 * clause + 1] ^= variable;
    }
    for (let at = firsts[literal ^ 1], end = firsts[(literal ^ 1) + 1]; at < end; at++) {
      const clause = clauses[at];
      const after = --supports[2 * clause];
      supports[2 * clause + 1] ^= variable;
      if (after === 0) {
        this.noteFalse(clause);
        breaks[variable]--;
      } else if (after === 1) {
        breaks[supports[2 * clause + 1]]++;
      }
    }
  }

  private noteFalse(clause: number): void {
    this.falsePlaces[clause] = this.falseCount;
    this.falseClauses[this.falseCount++] = clause;
  }

  private noteTrue(clause: number): void {
    const moved = this.falseClauses[--this.falseCount];
    this.falseClauses[this.falsePlaces[clause]] = moved;
    this.falsePlaces[moved] = this.falsePlaces[clause];
  }
}
