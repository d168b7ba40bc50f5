import type { SolutionCheck } from "../core/kind.ts";
import { quote } from "./dimacs.ts";
import type { Formula } from "./formula.ts";

/** What solvers print around a model: `s SATISFIABLE`, `SAT`, and a `v` before each line. */
const DECORATION = /^(?:s|v|SAT|SATISFIABLE)$/;
const SHOWN_LITERALS = 12;

/** Each variable's sign, or what is wrong with the text. */
function readModel(variables: number, solution: string): Int8Array | string {
  const signs = new Int8Array(variables + 1);
  let closed = false;
  for (const [word] of solution.matchAll(/[^\s,]+/g)) {
    if (!/^[-+]?\d+$/.test(word)) {
      if (DECORATION.test(word)) continue;
      return `${quote(word)} is not a literal`;
    }
    if (closed) return `${quote(word)} follows the 0 that ends the model`;
    const literal = Number(word);
    const variable = Math.abs(literal);
    if (variable > variables) return `${quote(word)} is past the formula's last variable, ${variables}`;
    if (signs[variable] !== 0) return `variable ${variable} is given twice`;
    signs[variable] = Math.sign(literal);
    closed = literal === 0;
  }
  const missing = signs.indexOf(0, 1);
  return missing < 0 ? signs : `variable ${missing} has no value`;
}

function firstFalseClause({ literals }: Formula, signs: Int8Array): string | null {
  let satisfied = false;
  for (let at = 0, start = 0, clause = 1; at < literals.length; at++) {
    const literal = literals[at];
    if (literal !== 0) {
      satisfied ||= signs[Math.abs(literal)] === Math.sign(literal);
    } else if (satisfied) {
      satisfied = false;
      start = at + 1;
      clause++;
    } else {
      const shown = literals.subarray(start, Math.min(at, start + SHOWN_LITERALS)).join(" ") || "empty";
      return `clause ${clause} (${shown}${at - start > SHOWN_LITERALS ? " …" : ""}) is false`;
    }
  }
  return null;
}

/** A model gives every variable one value, and makes a literal of every clause of the file true. */
export function checkModel(formula: Formula, solution: string): SolutionCheck {
  const signs = readModel(formula.variables, solution);
  const message = typeof signs === "string" ? signs : firstFalseClause(formula, signs);
  return { valid: message === null, message };
}
