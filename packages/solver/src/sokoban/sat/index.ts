export { encodeLevel } from "./dimacs.ts";
export { satSolver } from "./solver.ts";
