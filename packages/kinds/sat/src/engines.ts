// What another kind needs in order to solve its puzzles as formulas.

export { Cdcl } from "./cdcl/cdcl.ts";
export { Dpll } from "./dpll.ts";
export type { ClauseSink, Engine } from "./engine.ts";
export { MAX_VARIABLES, printClauses } from "./formula.ts";
