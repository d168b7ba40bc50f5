// Checks anybody's model against the formula's own clauses. It shares no code with the solvers.
import type { CheckRules, Options, SolutionCheck } from "@solveyard/solver";
import { quote } from "./dimacs.ts";
import type { Formula } from "./formula.ts";

/** What solvers print around a model, where no line of its own sets it apart. */
const DECORATION = /^(?:s|v|SAT|SATISFIABLE)$/i;
const MODEL_LINE = /^[ \t]*v(?:[ \t].*)?$/gm;
const COMMENT_LINE = /^[ \t]*c(?:[ \t].*)?$/gm;
const NO_MODEL = /^[ \t]*(?:s[ \t]+)?(UNSAT(?:ISFIABLE)?|UNKNOWN|INDET(?:ERMINATE)?)[ \t]*$/im;
const BITS = /^\s*v\s+([01]{2,})\s*$/;
const SHOWN_LITERALS = 12;

const [SPACE, PLUS, COMMA, MINUS, ZERO, DELETE] = [..." +,-0\x7f"].map((character) => character.charCodeAt(0));

function isSeparator(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === SPACE || code === COMMA || ((code < SPACE || code > DELETE) && /\s/.test(text[at]));
}

/** The value of the digits from `start` to `end`, or -1 if there are none or anything else is among them. */
function readDigits(text: string, start: number, end: number): number {
  let value = start < end ? 0 : -1;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = 10 * value + digit;
  }
  return value;
}

/**
 * The model within a solver's output. Where there are `v` lines, all else is its log. MaxSAT solvers write one digit for
 * each variable, and Python writes a list.
 */
function modelIn(output: string, variables: number): string {
  const model = output.match(MODEL_LINE)?.join("\n") ?? output.replace(COMMENT_LINE, "");
  const bits = BITS.exec(model)?.[1];
  if (bits?.length !== variables) return model.replace(/[[\](){}]/g, " ");
  return Array.from(bits, (bit, at) => (bit === "1" ? at + 1 : -at - 1)).join(" ");
}

/** Each variable's sign, which is 0 if it is not given, or what is wrong with the text. There may be ten million words, so none is copied out. */
function readModel(variables: number, solution: string): Int8Array | string {
  const signs = new Int8Array(variables + 1);
  let closed = false;
  for (let start = 0, end = 0; start < solution.length; start = ++end) {
    while (end < solution.length && !isSeparator(solution, end)) end++;
    if (end === start) continue;
    const first = solution.charCodeAt(start);
    const variable = readDigits(solution, first === MINUS || first === PLUS ? start + 1 : start, end);
    if (variable < 0 && DECORATION.test(solution.slice(start, end))) continue;
    let fault: string | null = null;
    if (variable < 0) fault = "is not a literal";
    else if (closed) fault = "follows the 0 that ends the model";
    else if (variable > variables) fault = `is past the formula's last variable, ${variables}`;
    if (fault !== null) return `${quote(solution.slice(start, end))} ${fault}`;
    if (signs[variable] !== 0) return `variable ${variable} is given twice`;
    signs[variable] = first === MINUS ? -1 : 1;
    closed = variable === 0;
  }
  return signs;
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

/** The lowest variable that is in a clause and has no value, or 0. */
function firstUnset({ literals }: Formula, signs: Int8Array): number {
  if (signs.indexOf(0, 1) < 0) return 0;
  let first = 0;
  for (const literal of literals) {
    const variable = Math.abs(literal);
    if (variable > 0 && signs[variable] === 0 && (first === 0 || variable < first)) first = variable;
  }
  return first;
}

/** A model gives one value to every variable that is in a clause, and makes a literal of every clause true. */
export function checkModel(
  formula: Formula,
  solution: string,
  _options?: Options,
  rules: CheckRules = {},
): SolutionCheck {
  const isBare = !/[^-\d ]/.test(solution);
  const verdict = isBare ? undefined : NO_MODEL.exec(solution)?.[1];
  if (verdict) return { valid: false, reason: "syntax", message: `the output says ${verdict}, so it holds no model` };
  const signs = readModel(formula.variables, isBare ? solution : modelIn(solution, formula.variables));
  if (typeof signs === "string") return { valid: false, reason: "syntax", message: signs };
  const missing = firstUnset(formula, signs);
  if (missing > 0) return { valid: false, reason: "unfinished", message: `variable ${missing} has no value` };
  const message = firstFalseClause(formula, signs);
  if (message !== null) return { valid: false, reason: "clause", message };
  if (!rules.withPlayed || (isBare && signs.indexOf(0, 1) < 0)) return { valid: true, message };
  // A variable that is in no clause may have either value.
  const played = Array.from(signs.subarray(1), (sign, at) => (sign || -1) * (at + 1)).join(" ");
  return { valid: true, message, played };
}
