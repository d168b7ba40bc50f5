// Reads what a user's program printed: its answer and its counters.
import type { SolverClaim } from "@solveyard/solver";
import { compilePattern, type Declaration } from "./declaration.ts";

/** A solver that improves on its answer prints the best one last. */
function lastMatch(pattern: string | undefined, text: string): RegExpMatchArray | undefined {
  if (pattern === undefined) return undefined;
  let last: RegExpMatchArray | undefined;
  for (const match of text.matchAll(compilePattern(pattern))) last = match;
  return last;
}

function solutionIn(match: RegExpMatchArray): string {
  return (match[1] ?? "").trim().replace(/\s+/g, " ");
}

/** MiniSat's model stops at the last variable that is in a clause. The rest are free, and are set false. */
function completeModel(model: string, input: string): string {
  const variables = Number(/^p cnf (\d+)/.exec(input)?.[1] ?? 0);
  const words = model.split(/\s+/).filter((word) => word !== "");
  if (words.at(-1) === "0") words.pop();
  const given = new Uint8Array(variables + 1);
  for (const word of words) given[Math.abs(Number(word))] = 1;
  for (let variable = 1; variable <= variables; variable++) if (given[variable] === 0) words.push(`-${variable}`);
  return words.join(" ");
}

/** The SAT competitions' `s` and `v` lines, or MiniSat's result file. */
function readDimacs(text: string, input: string): SolverClaim | null {
  const status = lastMatch("^(?:s +(SATISFIABLE|UNSATISFIABLE|UNKNOWN)|(SAT|UNSAT|INDET)) *$", text);
  // CaDiCaL and Kissat say in a comment that they have stopped at a limit of their own.
  if (status === undefined) return lastMatch("^c +UNKNOWN *$", text) ? { status: "gave-up" } : null;
  const word = status[1] ?? status[2];
  if (word.startsWith("UNSAT")) return { status: "unsolvable" };
  if (!word.startsWith("SAT")) return { status: "gave-up" };
  const lines = text.match(word === "SAT" ? /^-?\d.*/gm : /(?<=^v[ \t]).*/gm) ?? [];
  return { status: "solved", solution: completeModel(lines.join(" "), input) };
}

/** What the program's text claims, or null if it holds no answer. `input` is the puzzle as the program got it. */
export function readAnswer(rule: Declaration["answer"], text: string, input: string): SolverClaim | null {
  if (rule.format === "dimacs") return readDimacs(text, input);
  const solution = lastMatch(rule.solution, text);
  if (solution) return { status: "solved", solution: solutionIn(solution) };
  if (lastMatch(rule.unsolvable, text)) return { status: "unsolvable" };
  return lastMatch(rule.gaveUp, text) ? { status: "gave-up" } : null;
}

/** The last two solutions in the text of a program that was stopped, the last first: it may have been cut in the middle. */
export function lastSolutions(rule: Declaration["answer"], text: string, input: string): string[] {
  if (rule.format === "dimacs") {
    const claim = readDimacs(text, input);
    return claim?.status === "solved" ? [claim.solution] : [];
  }
  const last = lastMatch(rule.solution, text);
  const before = last && lastMatch(rule.solution, text.slice(0, last.index));
  return [last, before].flatMap((match) => (match ? solutionIn(match) : []));
}

/** The number in the first of the texts that has one. Its digits may be grouped with commas or underscores. */
function readNumber(pattern: string | undefined, texts: string[], form: RegExp): number | null {
  for (const text of texts) {
    const digits = lastMatch(pattern, text)?.[1]?.replace(/[,_\s]/g, "") ?? "";
    if (form.test(digits)) return Number(digits);
  }
  return null;
}

export function readExplored(pattern: string | undefined, texts: string[]): number | null {
  return readNumber(pattern, texts, /^\d{1,15}$/);
}

/** A declared counter that the program did not print is left out. */
export function readStats(patterns: Declaration["stats"], texts: string[]): Record<string, number> {
  const decimal = /^[-+]?(?:\d{1,30}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?$/i;
  const counters = Object.entries(patterns).map(([name, pattern]) => [name, readNumber(pattern, texts, decimal)]);
  return Object.fromEntries(counters.filter(([, value]) => value !== null));
}
