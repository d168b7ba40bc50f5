// Tells formulas with structure, such as circuits and plans, from those that look random. Clause learning and variable
// elimination suit the first sort, and local search and lookahead the second.
import type { Occurrences } from "./occurrences.ts";

const MAX_BINARY_PART = 0.1;
const SAMPLED_VARIABLES = 64;
/** Of the different neighbours that chance would give them, a random formula's variables have at least this part. */
const MIN_NEIGHBOUR_PART = 0.8;

/** In a random formula, the variance of the variables' numbers of clauses is about their mean. */
const MAX_VARIANCE_RATIO = 4;

/** Binary clauses tell of gates and exclusions. */
function hasManyBinaries({ clauseCount, starts }: Occurrences): boolean {
  let binaries = 0;
  for (let clause = 0; clause < clauseCount; clause++) if (starts[clause + 1] - starts[clause] === 2) binaries++;
  return binaries > MAX_BINARY_PART * clauseCount;
}

function hasUnevenVariables({ variables, firsts }: Occurrences): boolean {
  let [count, sum, sumOfSquares] = [0, 0, 0];
  for (let variable = 1; variable <= variables; variable++) {
    const clauses = firsts[2 * variable + 2] - firsts[2 * variable];
    // A variable whose value is settled is left in its unit clause alone.
    if (clauses <= 1) continue;
    count++;
    sum += clauses;
    sumOfSquares += clauses * clauses;
  }
  const mean = sum / count;
  return sumOfSquares / count - mean * mean > MAX_VARIANCE_RATIO * mean;
}

/** Two variables are neighbours if they share a clause. The clauses of one gate bring the same ones together often. */
function repeatsNeighbours({ variables, literals, starts, clauses, firsts }: Occurrences): boolean {
  const lastMetBy = new Int32Array(variables + 1);
  let used = 0;
  for (let variable = 1; variable <= variables; variable++) if (firsts[2 * variable] < firsts[2 * variable + 2]) used++;
  let found = 0;
  let expected = 0;
  for (let variable = 1; variable <= variables; variable += Math.ceil(variables / SAMPLED_VARIABLES)) {
    let meetings = 0;
    for (const clause of clauses.subarray(firsts[2 * variable], firsts[2 * variable + 2])) {
      for (let at = starts[clause]; at < starts[clause + 1]; at++) {
        const other = literals[at] >> 1;
        if (other === variable) continue;
        meetings++;
        if (lastMetBy[other] !== variable) found++;
        lastMetBy[other] = variable;
      }
    }
    // So many different values come up, on average, in that many random draws.
    expected += Math.round(used * (1 - Math.exp(-meetings / used)));
  }
  return found < MIN_NEIGHBOUR_PART * expected;
}

export function isStructured(formula: Occurrences): boolean {
  return hasManyBinaries(formula) || hasUnevenVariables(formula) || repeatsNeighbours(formula);
}
