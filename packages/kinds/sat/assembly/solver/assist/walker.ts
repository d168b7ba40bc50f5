// Local search by Balint and Schöning's probSAT. It starts from a random assignment, and again and again flips a variable
// of a false clause, by preference one that breaks few others. It refutes nothing.
import { spend } from "../base/effort";
import { Literal, not, positive, TRUE, UNSET, Variable, variableOf } from "../base/literals";
import * as random from "../base/random";
import { Records, Table } from "../base/tables";
import * as formula from "./snapshot";

/** Flips that break more clauses than this are all as unlikely. */
const MAX_BREAKS = 31;
/** What a flip costs beyond the clauses that it visits, in ticks. */
const FLIP_TICKS = 8;
/** A near miss leaves no more clauses false than this number and this part of them together. */
const NEAR_MISS = 4;
const NEAR_MISS_PART = 0.01;

/** A clause's true literals. If it has one alone, the exclusive or of their variables is that one's. */
@unmanaged
class Support {
  count: i32;
  variables: Variable;
}

export let flips: i64 = 0;
/** The fewest clauses that have been false at once. */
let fewestFalse = i32.MAX_VALUE;
/** By variable: its true literal, and the number of clauses that it alone makes true. */
let chosen = Table.empty<Literal>();
let breaks = Table.empty<i32>();
/** By clause. */
let supports = Records.empty<Support>();
/** The first `falseCount` are the clauses that are false, and `falsePlaces` gives each its index there. */
let falseClauses = Table.empty<i32>();
let falsePlaces = Table.empty<i32>();
let falseCount = 0;
/** By the number of clauses that a flip breaks. */
let odds = Table.empty<f64>();

/** Call once, after `takeSnapshot`. */
export function startWalk(): void {
  odds = flipOdds(f64(formula.literalCount) / formula.clauseCount);
  chosen = chosen.resized(formula.variables + 1);
  breaks = breaks.resized(formula.variables + 1);
  supports = supports.resized(formula.clauseCount);
  falseClauses = falseClauses.resized(formula.clauseCount);
  falsePlaces = falsePlaces.resized(formula.clauseCount);
  for (let variable = 1; variable <= formula.variables; variable++) {
    chosen[variable] = positive(variable) + random.below(2);
  }
  for (let clause = 0; clause < formula.clauseCount; clause++) countSupport(clause);
}

/** Goes on for about this many ticks. Gives `TRUE` at a model, and otherwise `UNSET`. */
export function walk(effort: f64): i32 {
  for (let left = effort; left > 0 && falseCount > 0; flips++) {
    const literal = pick(falseClauses[random.below(falseCount)]);
    chosen[variableOf(literal)] = literal;
    addSupport(literal);
    removeSupport(not(literal));
    fewestFalse = min(fewestFalse, falseCount);
    const visited = formula.degreeOf(variableOf(literal));
    left -= FLIP_TICKS + visited;
    spend(visited);
  }
  return falseCount === 0 ? TRUE : UNSET;
}

export function hasComeNear(): bool {
  return fewestFalse <= NEAR_MISS + NEAR_MISS_PART * formula.clauseCount;
}

export function isTrueInWalk(variable: Variable): bool {
  return chosen[variable] === positive(variable);
}

/** These are Balint and Schöning's two shapes, from probSAT. */
function flipOdds(meanSize: f64): Table<f64> {
  const table = Table.zeroed<f64>(MAX_BREAKS + 1);
  const base = min(0.8 * meanSize - 0.3, 5.4);
  for (let count = 0; count <= MAX_BREAKS; count++) {
    table[count] = meanSize < 3.5 ? (0.9 + count) ** -2.06 : base ** -f64(count);
  }
  return table;
}

function countSupport(clause: i32): void {
  const support = supports[clause];
  for (let at = formula.starts[clause]; at < formula.starts[clause + 1]; at++) {
    const literal = formula.literals[at];
    if (chosen[variableOf(literal)] !== literal) continue;
    support.count++;
    support.variables ^= variableOf(literal);
  }
  if (support.count === 0) noteFalse(clause);
  if (support.count === 1) breaks[support.variables] += 1;
}

function oddsOf(literal: Literal): f64 {
  return odds[min(breaks[variableOf(literal)], MAX_BREAKS)];
}

function pick(clause: i32): Literal {
  const literals = formula.literals.from(formula.starts[clause]);
  const last = formula.sizeOf(clause) - 1;
  let total = 0.0;
  for (let at = 0; at <= last; at++) total += oddsOf(literals[at]);
  let draw = total * random.fraction();
  for (let at = 0; at < last; at++) {
    draw -= oddsOf(literals[at]);
    if (draw < 0) return literals[at];
  }
  return literals[last];
}

/** Call for a literal that has become true. */
function addSupport(literal: Literal): void {
  const variable = variableOf(literal);
  for (let at = formula.firsts[literal], end = formula.firsts[literal + 1]; at < end; at++) {
    const clause = formula.occurrences[at];
    const support = supports[clause];
    if (support.count === 0) {
      noteTrue(clause);
      breaks[variable] += 1;
    }
    breaks[soleVariableOf(support)] -= 1;
    support.count++;
    support.variables ^= variable;
  }
}

/** Call for a literal that has become false. */
function removeSupport(literal: Literal): void {
  const variable = variableOf(literal);
  for (let at = formula.firsts[literal], end = formula.firsts[literal + 1]; at < end; at++) {
    const clause = formula.occurrences[at];
    const support = supports[clause];
    support.count--;
    support.variables ^= variable;
    breaks[soleVariableOf(support)] += 1;
    if (support.count === 0) {
      noteFalse(clause);
      breaks[variable] -= 1;
    }
  }
}

/** The variable that alone makes the clause true, or else 0, whose count of breaks nothing reads. That spares a branch. */
function soleVariableOf(support: Support): Variable {
  return support.variables & -i32(support.count === 1);
}

function noteFalse(clause: i32): void {
  falsePlaces[clause] = falseCount;
  falseClauses[falseCount++] = clause;
}

function noteTrue(clause: i32): void {
  const moved = falseClauses[--falseCount];
  falseClauses[falsePlaces[clause]] = moved;
  falsePlaces[moved] = falsePlaces[clause];
}
