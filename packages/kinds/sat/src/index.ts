// The kind `sat`: Boolean formulas in conjunctive normal form.
import type { Facts, Kind } from "@solveyard/solver";
import { checkModel } from "./check.ts";
import { detectDimacs, loadFormula, NOTATION, parseDimacs } from "./dimacs.ts";
import { checkDrat } from "./drat/check.ts";
import { SAT_EDITS } from "./edits.ts";
import { clausesOf, type Formula, printFormula } from "./formula.ts";
import { neighbourOf } from "./neighbours.ts";
import { cdclSolver, dpllSolver } from "./solvers.ts";
import { checkUnsatisfiable } from "./unsolvable.ts";

const DRAWN_CLAUSES = 12;
const DRAWN_LITERALS = 10;

function facts({ variables, clauseCount, literals }: Formula): Facts {
  return {
    variables,
    clauses: clauseCount,
    literals: literals.length - clauseCount,
    searchSpaceLog10: Math.round(100 * variables * Math.log10(2)) / 100,
  };
}

/** The first clauses. With a model, the literals that it makes true are in brackets. */
function draw(formula: Formula, solution: string | null): string {
  const isTrue = (literal: number): boolean => new RegExp(`(?:^|[\\s,+])${literal}(?!\\d)`).test(solution ?? "");
  const show = (literal: number): string => {
    const name = `${literal < 0 ? "¬" : ""}x${Math.abs(literal)}`;
    return isTrue(literal) ? `[${name}]` : name;
  };
  const lines = [`variables: ${formula.variables}, clauses: ${formula.clauseCount}`];
  for (const clause of clausesOf(formula)) {
    if (lines.length > DRAWN_CLAUSES) break;
    const shown = Array.from(clause.subarray(0, DRAWN_LITERALS), show).join(" ∨ ") || "false";
    lines.push(clause.length > DRAWN_LITERALS ? `${shown} ∨ …` : shown);
  }
  if (formula.clauseCount > DRAWN_CLAUSES) lines.push(`… and ${formula.clauseCount - DRAWN_CLAUSES} more`);
  return `${lines.join("\n")}\n`;
}

export const sat: Kind<Formula> = {
  name: "sat",
  label: "SAT",
  extension: "cnf",
  notations: [NOTATION],
  foreignFormat: neighbourOf,
  detect: detectDimacs,
  parse: parseDimacs,
  print: printFormula,
  load: loadFormula,
  facts,
  check: checkModel,
  checkProof: checkDrat,
  checkUnsolvable: checkUnsatisfiable,
  draw,
  edits: SAT_EDITS,
  solvers: [cdclSolver, dpllSolver],
};
