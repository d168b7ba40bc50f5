// Checks a proof that a formula has no model. It reads the steps of DRAT and hands them to assembly/checker.ts, which
// says how they are checked. Neither shares code with the solvers, but for what starts WebAssembly.
import type { Budget, ProofCheck } from "@solveyard/solver";
import type { Formula } from "../formula.ts";
import { CODE } from "../generated/checker-code.ts";
import { Program } from "../program.ts";
import { checkLrat } from "./lrat.ts";
import { judgeProof, ProofFault, readSteps, type StepListener } from "./steps.ts";

const SHOWN_LITERALS = 12;

/** What assembly/checker.ts exports. The literal of variable `v` is `2v`, and that of its negation is `2v + 1`. */
interface Core {
  reserve(variable: number): void;
  draft(literal: number): void;
  endClause(): 0 | 1;
  endStep(deletes: boolean, line: number): 0 | 1;
  findFailure(): number;
  failedLine(): number;
  failedSize(): number;
  failedPivot(): number;
  failedLiteral(at: number): number;
}

const PROGRAM = new Program<Core>(CODE);

class Checker implements StepListener {
  private stepCount = 0;
  private hasConflict = false;
  /** The highest variable in the formula's clauses. Those that a proof brings in get the next numbers, in turn. */
  private highest = 0;
  private readonly newVariables = new Map<number, number>();

  constructor(
    private readonly core: Core,
    { literals }: Formula,
  ) {
    for (let at = 0; at < literals.length; at++) this.highest = Math.max(this.highest, Math.abs(literals[at]));
    core.reserve(this.highest);
    for (let at = 0; at < literals.length && !this.hasConflict; at++) {
      if (literals[at] === 0) this.hasConflict = core.endClause() === 1;
      else this.literal(literals[at]);
    }
  }

  /** Throws a `ProofFault` unless the proof refutes the formula. */
  check(proof: Iterable<Uint8Array>): void {
    if (!this.hasConflict) readSteps(proof, this);
    if (!this.hasConflict) {
      throw new ProofFault(
        this.stepCount === 0 ? "the proof is empty" : `the proof ends after step ${this.stepCount} with no conflict`,
      );
    }
    const failure = this.core.findFailure();
    if (failure !== 0) throw this.faultOf(failure);
  }

  literal(signed: number): void {
    const name = Math.abs(signed);
    this.core.draft(2 * (name <= this.highest ? name : this.numberOf(name)) + (signed < 0 ? 1 : 0));
  }

  endStep(deletes: boolean, line: number): boolean {
    this.stepCount++;
    this.hasConflict = this.core.endStep(deletes, line) === 1;
    return !this.hasConflict;
  }

  private numberOf(name: number): number {
    const variable = this.newVariables.get(name) ?? this.highest + this.newVariables.size + 1;
    this.newVariables.set(name, variable);
    this.core.reserve(variable);
    return variable;
  }

  private faultOf(step: number): ProofFault {
    const { core } = this;
    const line = core.failedLine();
    const where = `step ${step}${line > 0 ? ` (line ${line})` : ""}`;
    const literals = Int32Array.from({ length: core.failedSize() }, (_, at) => core.failedLiteral(at));
    if (literals.length === 0) return new ProofFault(`${where}: the empty clause does not follow by unit propagation`);
    const names = [...this.newVariables.keys()];
    const show = (literal: number): string =>
      `${literal & 1 ? "-" : ""}${names[(literal >> 1) - this.highest - 1] ?? literal >> 1}`;
    const pivot = core.failedPivot();
    const others = literals.filter((literal) => literal !== pivot).sort();
    const shown = [pivot, ...others.subarray(0, SHOWN_LITERALS - 1)].map(show).join(" ");
    return new ProofFault(
      `${where}: the clause (${shown}${literals.length > SHOWN_LITERALS ? " …" : ""}) ` +
        `does not follow by unit propagation (RUP), and is not RAT on ${show(pivot)}`,
    );
  }
}

function checkSteps(formula: Formula, proof: Iterable<Uint8Array>, budget?: Budget): void {
  const { exports, stop } = PROGRAM.start({
    work: (units: number) => budget?.work(units),
    outOfMemory: () => {
      throw new RangeError("the checker's memory is full");
    },
  });
  try {
    new Checker(exports, formula).check(proof);
  } finally {
    stop();
  }
}

/** Takes LRAT too. Holds a whole DRAT proof in memory, at four bytes a literal. Errors of the source of `proof`, and of `budget`, pass through. */
export function checkDrat(formula: Formula, proof: Iterable<Uint8Array>, budget?: Budget): ProofCheck {
  return judgeProof(proof, formula.clauseCount, (whole, isLrat) =>
    isLrat ? checkLrat(formula, whole) : checkSteps(formula, whole, budget),
  );
}
