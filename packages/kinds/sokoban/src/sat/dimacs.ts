// Writes a level's formula as DIMACS text, for other people's SAT solvers.

import { type ClauseSink, MAX_VARIABLES, printClauses } from "@solveyard/sat/engines";
import { Budget, type Options } from "@solveyard/solver";
import type { Level } from "../level.ts";
import { Board } from "../search/board.ts";
import { Distances } from "../search/distances.ts";
import { PlanEncoding } from "./encoding.ts";
import { planningRules } from "./rules.ts";

const LITERALS_PER_PIECE = 65_536;

/** Holds the clauses until the header's counts are known. */
class DimacsWriter implements ClauseSink {
  variables = 0;
  private clauseCount = 0;
  private readonly pieces: Int32Array[] = [];
  private pending: number[] = [];

  addVariables(count: number): number {
    this.variables += count;
    return this.variables - count + 1;
  }

  addClause(literals: ArrayLike<number>): void {
    for (let at = 0; at < literals.length; at++) this.pending.push(literals[at]);
    this.pending.push(0);
    this.clauseCount++;
    if (this.pending.length < LITERALS_PER_PIECE) return;
    this.pieces.push(new Int32Array(this.pending));
    this.pending = [];
  }

  *text(): Iterable<string> {
    yield `p cnf ${this.variables} ${this.clauseCount}\n`;
    for (const piece of [...this.pieces, this.pending]) yield printClauses(piece);
  }
}

/**
 * A formula that is satisfiable just when the level can be solved in at most `horizon` pushes. Throws a `RangeError`,
 * before any text, if it has more variables than the DIMACS reader takes.
 */
export function* encodeLevel(level: Level, horizon: number, options: Options): Iterable<string> {
  const budget = new Budget();
  const writer = new DimacsWriter();
  const rules = planningRules(new Distances(new Board(level), budget), budget);
  const encoding = new PlanEncoding(rules, options.circular === true, writer, budget);
  for (let step = 1; step <= horizon; step++) {
    const before = writer.variables;
    encoding.extendTo(step);
    // Steps only grow, as boxes can reach more squares, so the rest take at least as many variables as this one.
    if (writer.variables + (horizon - step) * (writer.variables - before) >= MAX_VARIABLES) {
      throw new RangeError(`the formula would pass the limit of ${MAX_VARIABLES} variables; try a shorter horizon`);
    }
  }
  writer.addClause([encoding.solvedWithin(horizon)]);
  yield `c Satisfiable just when the Sokoban level can be solved in at most ${horizon} pushes\n`;
  yield* writer.text();
}
