import type { Budget } from "../../core/budget.ts";
import type { Formula } from "../formula.ts";
import type { ProofWriter } from "../proof.ts";
import { ClauseSet, HEADER } from "./clause-set.ts";

const MAX_RESOLVENT_SIZE = 20;
/** A variable is not tried if its positive clauses times its negative ones are more than this. */
const MAX_RESOLUTIONS = 2000;
const TICKS_PER_LITERAL = 100;
const TAUTOLOGY = -1;

/**
 * Bounded variable elimination, after Eén and Biere's SatELite. Replacing a variable's clauses by all their resolvents
 * on it keeps just the assignments of the other variables that some value of it completes. So the result is satisfiable
 * just when the formula is, and `complete` finds those values.
 */
export class Eliminator {
  eliminated = 0;
  /** For each eliminated variable in turn: its positive clauses, each followed by its size and a 0, then the variable. */
  private readonly history: number[] = [];

  /** Takes a formula in which no clause repeats a variable. */
  simplify(formula: Formula, budget: Budget, proof: ProofWriter | null = null): Formula {
    const held = budget.heldBytes;
    const clauses = new ClauseSet(formula, budget, proof);
    const resolver = new Resolver(clauses, budget);
    const tickLimit = TICKS_PER_LITERAL * formula.literals.length;
    const goesOn = (): boolean => clauses.ticks < tickLimit && !clauses.hasEmptyClause;
    clauses.subsume(tickLimit / 2);
    for (let round = takeTouched(clauses); round.length > 0 && goesOn(); round = takeTouched(clauses)) {
      for (const variable of round) {
        if (!goesOn() || !resolver.shrinks(variable)) continue;
        this.eliminate(variable, clauses, resolver);
        clauses.subsume(tickLimit);
      }
    }
    const simplified = clauses.toFormula();
    budget.release(budget.heldBytes - held);
    budget.hold(Float64Array.BYTES_PER_ELEMENT * this.history.length);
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

class Resolver {
  private readonly resolvent = new Int32Array(MAX_RESOLVENT_SIZE);

  constructor(
    private readonly clauses: ClauseSet,
    private readonly budget: Budget,
  ) {}

  /** Whether the variable is in some clause, and its resolvents are short and no more than its clauses. */
  shrinks(variable: number): boolean {
    const { clauses } = this;
    const positives = clauses.clausesWith(2 * variable);
    const negatives = clauses.clausesWith(2 * variable + 1);
    let room = positives.length + negatives.length;
    if (room === 0 || positives.length * negatives.length > MAX_RESOLUTIONS) return false;
    for (let at = 0; at < positives.length && room >= 0; at++) {
      clauses.mark(positives[at], 1);
      for (const negative of negatives) {
        const size = this.resolve(positives[at], negative, variable);
        if (size > MAX_RESOLVENT_SIZE) room = -1;
        else if (size !== TAUTOLOGY) room--;
      }
      clauses.mark(positives[at], 0);
      clauses.ticks += negatives.length;
      this.budget.work(1 + (negatives.length >> 2));
    }
    return room >= 0;
  }

  addResolvents(variable: number): void {
    const { clauses } = this;
    for (const positive of clauses.clausesWith(2 * variable)) {
      clauses.mark(positive, 1);
      for (const negative of clauses.clausesWith(2 * variable + 1)) {
        const size = this.resolve(positive, negative, variable);
        if (size === TAUTOLOGY) continue;
        clauses.proof?.add(this.resolvent, 0, size);
        clauses.add(this.resolvent, size);
      }
      clauses.mark(positive, 0);
    }
  }

  /** Gives the resolvent's size, and writes as much of it as fits. `positive` must be marked. */
  private resolve(positive: number, negative: number, variable: number): number {
    const { arena, marks } = this.clauses;
    let size = 0;
    for (let at = negative + HEADER, end = at + arena[negative]; at < end; at++) {
      if (arena[at] >> 1 === variable || marks[arena[at]] === 1) continue;
      if (marks[arena[at] ^ 1] === 1) return TAUTOLOGY;
      size = this.append(size, arena[at]);
    }
    for (let at = positive + HEADER, end = at + arena[positive]; at < end; at++) {
      if (arena[at] >> 1 !== variable) size = this.append(size, arena[at]);
    }
    return size;
  }

  private append(size: number, literal: number): number {
    if (size < MAX_RESOLVENT_SIZE) this.resolvent[size] = literal;
    return size + 1;
  }
}
