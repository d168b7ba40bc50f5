// Bounded variable elimination, after Eén and Biere's SatELite. Replacing a variable's clauses by all their resolvents
// on it keeps just the assignments of the other variables that some value of it completes. So the result is satisfiable
// just when the formula is, and `complete` finds those values.
import type { Budget } from "@solveyard/solver";
import type { Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import { ClauseSet, HEADER } from "./clause-set.ts";
import { Resolver } from "./resolver.ts";

/** By how many clauses an elimination may enlarge the formula. Each pass that finishes moves on to the next bound. */
const GROWTH_BOUNDS = [0, 4, 8, 16];

export class Eliminator {
  eliminated = 0;
  private finishedPasses = 0;
  /** By variable: 1 if it is eliminated. */
  private gone = new Uint8Array(0);
  /** For each eliminated variable in turn: its positive clauses, each followed by its size and a 0, then the variable. */
  private readonly history: number[] = [];

  constructor(
    private readonly budget: Budget,
    private readonly proof: ProofWriter | null = null,
  ) {}

  isEliminated(variable: number): boolean {
    return this.gone[variable] === 1;
  }

  /** One pass of about `effort` ticks at most. No clause may repeat a variable, or hold one that an earlier pass removed. */
  simplify(formula: Formula, effort: number): Formula {
    const { budget, history } = this;
    this.gone = budget.grow(this.gone, formula.variables + 1);
    const [held, historyBefore] = [budget.heldBytes, history.length];
    const clauses = new ClauseSet(formula, budget, this.proof);
    const resolver = new Resolver(clauses, budget);
    const growth = GROWTH_BOUNDS[Math.min(this.finishedPasses, GROWTH_BOUNDS.length - 1)];
    const goesOn = (): boolean => clauses.ticks < effort && !clauses.hasEmptyClause;
    clauses.subsume(effort / 2);
    for (let round = takeTouched(clauses); round.length > 0 && goesOn(); round = takeTouched(clauses)) {
      for (const variable of round) {
        if (!goesOn() || !resolver.isWorthwhile(variable, growth)) continue;
        this.eliminate(variable, clauses, resolver);
        clauses.subsume(effort);
      }
    }
    if (goesOn()) this.finishedPasses++;
    const simplified = clauses.toFormula();
    budget.release(budget.heldBytes - held);
    budget.hold(Float64Array.BYTES_PER_ELEMENT * (history.length - historyBefore));
    return simplified;
  }

  /** Turns a model of the simplified formula, with 1 for a true variable, into a model of the formula. */
  complete(model: Uint8Array): void {
    const { history } = this;
    for (let at = history.length - 1; at >= 0; ) {
      const variable = history[at--];
      // False serves the negative clauses. If a positive one needs true, the resolvents show that they all hold anyway.
      model[variable] = 0;
      while (at >= 0 && history[at] === 0) {
        let satisfied = false;
        for (let size = history[--at]; size > 0; size--) {
          const literal = history[--at];
          satisfied ||= model[literal >> 1] !== (literal & 1);
        }
        at--;
        if (!satisfied) model[variable] = 1;
      }
    }
  }

  private eliminate(variable: number, clauses: ClauseSet, resolver: Resolver): void {
    const positives = clauses.clausesWith(2 * variable);
    const negatives = clauses.clausesWith(2 * variable + 1);
    resolver.addResolvents(variable);
    for (const clause of positives) {
      const size = clauses.arena[clause];
      for (let at = 0; at < size; at++) this.history.push(clauses.arena[clause + HEADER + at]);
      this.history.push(size, 0);
      clauses.remove(clause);
    }
    for (const clause of negatives) clauses.remove(clause);
    this.history.push(variable);
    this.gone[variable] = 1;
    this.eliminated++;
  }
}

/** The variables whose clauses have changed, cheapest to eliminate first. */
function takeTouched({ touched, counts }: ClauseSet): number[] {
  const cost = (variable: number): number => counts[2 * variable] * counts[2 * variable + 1];
  const variables: number[] = [];
  for (let variable = 1; variable < touched.length; variable++) if (touched[variable] === 1) variables.push(variable);
  touched.fill(0);
  return variables.sort((first, second) => cost(first) - cost(second));
}
