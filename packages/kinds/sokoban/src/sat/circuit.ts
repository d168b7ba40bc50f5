// Logic gates as clauses (the Tseitin encoding), for the formula of a level.
import type { ClauseSink } from "@solveyard/sat/engines";

/** Variable 1 is held true, so that constants are literals like any other. */
export const ALWAYS = 1;
export const NEVER = -1;

const MAX_PAIRWISE = 6;
const GROUP_SIZE = 4;

/** Writes clauses and gates to an empty sink, leaving out whatever constants decide. */
export class Circuit {
  constructor(private readonly sink: ClauseSink) {
    sink.addClause([sink.addVariables(1)]);
  }

  variable(): number {
    return this.sink.addVariables(1);
  }

  clause(literals: number[]): void {
    if (literals.includes(ALWAYS)) return;
    const open = literals.filter((literal) => literal !== NEVER);
    this.sink.addClause(open.length > 0 ? open : [NEVER]);
  }

  /** A literal that is true just when one of the inputs is. */
  or(inputs: number[]): number {
    if (inputs.includes(ALWAYS)) return ALWAYS;
    const open = inputs.filter((literal) => literal !== NEVER);
    if (open.length <= 1) return open[0] ?? NEVER;
    const gate = this.variable();
    this.sink.addClause([-gate, ...open]);
    for (const input of open) this.sink.addClause([gate, -input]);
    return gate;
  }

  and(inputs: number[]): number {
    return -this.or(inputs.map((input) => -input));
  }

  /** Forbids two of the literals at once: pairwise within small groups, then among the groups. Returns their "or". */
  atMostOne(literals: number[]): number {
    const open = literals.filter((literal) => literal !== NEVER);
    if (open.length <= MAX_PAIRWISE) {
      for (const [at, first] of open.entries()) for (const second of open.slice(0, at)) this.clause([-first, -second]);
      return this.or(open);
    }
    const groups: number[] = [];
    for (let at = 0; at < open.length; at += GROUP_SIZE) groups.push(this.atMostOne(open.slice(at, at + GROUP_SIZE)));
    return this.atMostOne(groups);
  }
}
