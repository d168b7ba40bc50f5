// Sokoban by reduction to SAT: the solver, and the encoder behind the command `encode`.

export { encodeLevel } from "./dimacs.ts";
export { satSolver } from "./solver.ts";
