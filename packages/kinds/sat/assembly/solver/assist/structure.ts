// Tells formulas with structure, such as circuits and plans, from those that look random. Clause learning and variable
// elimination suit the first sort, and local search and lookahead the second.
import { positive, Variable, variableOf } from "../base/literals";
import { Table } from "../base/tables";
import * as formula from "./snapshot";

const MAX_BINARY_PART = 0.1;
const SAMPLED_VARIABLES = 64;
/** Of the different neighbours that chance would give them, a random formula's variables have at least this part. */
const MIN_NEIGHBOUR_PART = 0.8;
/** In a random formula, the variance of the variables' numbers of clauses is about their mean. */
const MAX_VARIANCE_RATIO = 4;

export function isStructured(): bool {
  return hasManyBinaries() || hasUnevenVariables() || repeatsNeighbours();
}

/** Binary clauses tell of gates and exclusions. */
function hasManyBinaries(): bool {
  let binaries = 0;
  for (let clause = 0; clause < formula.clauseCount; clause++) if (formula.sizeOf(clause) === 2) binaries++;
  return binaries > MAX_BINARY_PART * formula.clauseCount;
}

function hasUnevenVariables(): bool {
  let count = 0.0;
  let sum = 0.0;
  let sumOfSquares = 0.0;
  for (let variable = 1; variable <= formula.variables; variable++) {
    const degree = f64(formula.degreeOf(variable));
    // A variable whose value is settled is left in its unit clause alone.
    if (degree <= 1) continue;
    count++;
    sum += degree;
    sumOfSquares += degree * degree;
  }
  const mean = sum / count;
  return sumOfSquares / count - mean * mean > MAX_VARIANCE_RATIO * mean;
}

/** Two variables are neighbours if they share a clause. The clauses of one gate bring the same ones together often. */
function repeatsNeighbours(): bool {
  const variables = formula.variables;
  const lastMetBy = Table.zeroed<Variable>(variables + 1);
  let used = 0.0;
  for (let variable = 1; variable <= variables; variable++) if (formula.degreeOf(variable) > 0) used++;
  let found = 0.0;
  let expected = 0.0;
  for (let variable = 1; variable <= variables; variable += 1 + (variables - 1) / SAMPLED_VARIABLES) {
    let meetings = 0.0;
    for (let place = formula.firsts[positive(variable)]; place < formula.firsts[positive(variable + 1)]; place++) {
      const clause = formula.occurrences[place];
      for (let at = formula.starts[clause]; at < formula.starts[clause + 1]; at++) {
        const other = variableOf(formula.literals[at]);
        if (other === variable) continue;
        meetings++;
        if (lastMetBy[other] !== variable) found++;
        lastMetBy[other] = variable;
      }
    }
    // So many different values come up, on average, in that many random draws.
    expected += nearest(used * (1 - Math.exp(-meetings / used)));
  }
  lastMetBy.free();
  return found < MIN_NEIGHBOUR_PART * expected;
}
