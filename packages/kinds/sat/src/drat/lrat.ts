// Checks an LRAT proof (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient certified RAT verification").
//
// Clauses have ids, and the formula's count from 1. With a lemma's literals assumed false, its hints name the clauses
// that become unit in turn, until one is false. For a RAT lemma, a negative hint then names each clause that has the
// negated pivot, and the hints after it refute that resolvent. So nothing is searched for, and every step is checked.
import { clausesOf, type Formula } from "../formula.ts";
import { ProofFault, readSteps, type StepListener } from "./steps.ts";

type Clause = Iterable<number>;

class LratChecker implements StepListener {
  refuted = false;
  private readonly clauses = new Map<number, Int32Array | number[]>();
  /** By variable: the sign of its true literal, or 0. */
  private values: Int8Array;
  private readonly trail: number[] = [];
  /** Variables that the proof brings in get the next numbers, in turn. */
  private readonly newVariables = new Map<number, number>();
  private numbers: number[] = [];
  /** The id and the literals of the lemma whose hints are being read. */
  private lemma: number[] | null = null;
  private place = "";
  private idsAreUnsigned: boolean | undefined;

  constructor(private readonly formula: Formula) {
    this.values = new Int8Array(formula.variables + 1);
    for (const clause of clausesOf(formula)) {
      this.clauses.set(this.clauses.size + 1, clause);
      this.refuted ||= clause.length === 0;
    }
  }

  literal(signed: number): void {
    this.numbers.push(signed);
  }

  endStep(deletes: boolean, line: number): boolean {
    const { numbers, lemma } = this;
    this.numbers = [];
    this.lemma = deletes || lemma ? null : numbers;
    if (deletes) for (const id of numbers.slice(line > 0 ? 1 : 0)) this.clauses.delete(id);
    else if (lemma) this.add(line > 0 ? lemma[0] : this.binaryId(lemma[0]), lemma.slice(1), numbers, line);
    return !this.refuted;
  }

  /** Some solvers write a lemma's id as they write a literal, and some with no bit for a sign. The first id shows which. */
  private binaryId(signed: number): number {
    this.idsAreUnsigned ??= signed <= this.formula.clauseCount;
    return this.idsAreUnsigned ? 2 * Math.abs(signed) + Number(signed < 0) : signed;
  }

  private add(id: number, written: number[], hints: number[], line: number): void {
    this.place = `clause ${id}${line > 0 ? ` (line ${line})` : ""}`;
    const literals = written.map((literal) => this.renumbered(literal));
    if (!this.assumeFalse(literals, 0) && !this.reachesConflict(hints, 0)) this.checkRat(literals, hints);
    this.undo(0);
    this.clauses.set(id, literals);
    this.refuted = literals.length === 0;
  }

  private renumbered(literal: number): number {
    const name = Math.abs(literal);
    if (name <= this.formula.variables) return literal;
    const variable = this.newVariables.get(name) ?? this.formula.variables + this.newVariables.size + 1;
    this.newVariables.set(name, variable);
    if (variable >= this.values.length) {
      const longer = new Int8Array(2 * variable);
      longer.set(this.values);
      this.values = longer;
    }
    return Math.sign(literal) * variable;
  }

  /** 1 for a true literal, -1 for a false one and 0 for one with no value. */
  private truthOf(literal: number): number {
    return literal > 0 ? this.values[literal] : -this.values[-literal];
  }

  private assign(literal: number): void {
    this.values[Math.abs(literal)] = Math.sign(literal);
    this.trail.push(Math.abs(literal));
  }

  private undo(size: number): void {
    while (this.trail.length > size) this.values[this.trail.pop() as number] = 0;
  }

  /** Assumes that the literals, all but `except`, are false. Says whether that is a conflict already. */
  private assumeFalse(clause: Clause, except: number): boolean {
    for (const literal of clause) {
      if (literal === except) continue;
      if (this.truthOf(literal) > 0) return true;
      if (this.truthOf(literal) === 0) this.assign(-literal);
    }
    return false;
  }

  /** Follows the positive hints from `start`. One whose clause forces nothing is passed over, which assumes nothing. */
  private reachesConflict(hints: readonly number[], start: number): boolean {
    for (let at = start; hints[at] > 0; at++) {
      const clause = this.clauses.get(hints[at]);
      if (!clause) throw this.fault(`its hint ${hints[at]} names no clause that is present`);
      let [open, isUnit] = [0, true];
      for (const literal of clause) {
        if (this.truthOf(literal) < 0 || literal === open) continue;
        isUnit = open === 0;
        open = literal;
        if (!isUnit) break;
      }
      if (open === 0) return true;
      if (isUnit && this.truthOf(open) === 0) this.assign(open);
    }
    return false;
  }

  /** Call with the lemma's literals assumed false, and its first hints followed. */
  private checkRat(literals: readonly number[], hints: readonly number[]): void {
    const noConflict = "its hints give no conflict";
    if (literals.length === 0) throw this.fault(noConflict);
    const negatedPivot = -literals[0];
    const size = this.trail.length;
    for (const [id, clause] of this.clauses) {
      if (!clause.includes(negatedPivot)) continue;
      const start = hints.indexOf(-id) + 1;
      if (!this.assumeFalse(clause, negatedPivot) && !(start > 0 && this.reachesConflict(hints, start))) {
        throw this.fault(`${noConflict}, and do not refute its resolvent with clause ${id} (RAT)`);
      }
      this.undo(size);
    }
  }

  private fault(cause: string): ProofFault {
    return new ProofFault(`${this.place}: ${cause}`);
  }
}

/** Throws a `ProofFault` unless the proof refutes the formula. It holds only the clauses that are not deleted. */
export function checkLrat(formula: Formula, proof: Iterable<Uint8Array>): void {
  const checker = new LratChecker(formula);
  if (!checker.refuted) readSteps(proof, checker, true);
  if (!checker.refuted) throw new ProofFault("the LRAT proof ends without the empty clause");
}
