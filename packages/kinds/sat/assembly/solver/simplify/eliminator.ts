// Bounded variable elimination, after Eén and Biere's SatELite. Replacing a variable's clauses by all their resolvents
// on it keeps just the assignments of the other variables that some value of it completes. So the result is satisfiable
// just when the formula is, and `completeModel` finds those values.
import {
  FALSE,
  isNegative,
  Literal,
  NO_LITERAL,
  negative,
  not,
  positive,
  TRUE,
  UNSET,
  Variable,
  variableOf,
} from "../base/literals";
import { itemOf, Keyed, keyed, sortByKey } from "../base/sort";
import { create, Stack } from "../base/tables";
import { Clause, DELETED, NO_CLAUSE } from "../search/clause";
import * as clauses from "../search/clauses";
import { applyUnits, collect } from "../search/collector";
import * as decider from "../search/decider";
import * as queue from "../search/queue";
import * as trail from "../search/trail";
import { watches } from "../search/watches";
import * as formula from "./occurrences";
import { addResolvents, isWorthwhile } from "./resolver";
import { subsume } from "./subsumer";

/** By how many clauses an elimination may enlarge the formula. It starts at none, and doubles after each whole pass. */
const SECOND_GROWTH = 4;
const MAX_GROWTH = 16;

export let eliminated = 0;
let growth = 0;
/** The variables of one round, cheapest to eliminate first. */
const round = create<Stack<Keyed>>();
/**
 * The clauses that `completeModel` has to make true, from the last to the first. Each is `NO_LITERAL`, its other
 * literals, and then its literal of the eliminated variable.
 */
const history = create<Stack<Literal>>();

/**
 * One pass of about `effort` ticks at most. It needs a propagated trail at level 0. After it, the engine takes no more
 * clauses or assumptions, since they might hold an eliminated variable.
 */
export function simplify(effort: f64): void {
  const limit = i64(effort);
  applyUnits();
  watches.clear();
  formula.open();
  subsume(limit / 2);
  while (goesOn(limit) && startRound()) {
    for (let at = 0; at < round.size && goesOn(limit); at++) {
      const variable = itemOf<Variable>(round[at]);
      formula.touched[variable] = false;
      if (!isWorthwhile(variable, growth)) continue;
      eliminate(variable);
      subsume(limit);
    }
  }
  if (goesOn(limit)) growth = min(max(2 * growth, SECOND_GROWTH), MAX_GROWTH);
  formula.close();
  if (!trail.isRefuted) returnToSearch();
}

/** Turns the trail's model of the simplified formula into a model of the formula. An unset variable counts as false. */
export function completeModel(): void {
  for (let at = history.size - 1; at >= 0; at--) {
    const own = history[at];
    let isSatisfied = false;
    for (; history[at] !== NO_LITERAL; at--) isSatisfied = isSatisfied || holds(history[at]);
    if (isSatisfied) continue;
    trail.values[own] = TRUE;
    trail.values[not(own)] = FALSE;
  }
}

function holds(literal: Literal): bool {
  return trail.values[literal] === UNSET ? isNegative(literal) : trail.values[literal] === TRUE;
}

function goesOn(limit: i64): bool {
  return formula.ticks < limit && !trail.isRefuted;
}

/** Lists the variables whose clauses have changed, and says whether there are any. */
function startRound(): bool {
  round.size = 0;
  for (let variable = 1; variable <= trail.variables; variable++) {
    if (!formula.touched[variable]) continue;
    const cost = u64(formula.counts[positive(variable)]) * formula.counts[negative(variable)];
    round.push(keyed<Variable>(u32(min<u64>(cost, u32.MAX_VALUE)), variable));
  }
  formula.tick(trail.variables >> 4);
  sortByKey(round);
  return round.size > 0;
}

/** False serves the variable's negative clauses. If a positive one needs true, the resolvents show that they all hold anyway. */
function eliminate(variable: Variable): void {
  addResolvents();
  const positives = formula.clausesWith(positive(variable));
  for (let entry = positives.first; entry !== positives.end; entry = entry.next) {
    remember(entry.clause, positive(variable));
    formula.remove(entry.clause);
  }
  const negatives = formula.clausesWith(negative(variable));
  for (let entry = negatives.first; entry !== negatives.end; entry = entry.next) formula.remove(entry.clause);
  decider.exclude(variable);
  eliminated++;
}

function remember(clause: Clause, own: Literal): void {
  history.push(NO_LITERAL);
  for (let at = 0; at < clause.size; at++) if (clause[at] !== own) history.push(clause[at]);
  history.push(own);
}

/** The learnt clauses follow from the simplified formula too, and stay, unless they hold a variable that it has lost. */
function returnToSearch(): void {
  for (let at = 0; at < clauses.all.size; at++) {
    const clause = clauses.all[at];
    if (clause.is(DELETED)) continue;
    if (clause.size === 1) assignUnit(clause);
    else if (clause.isLearnt && holdsEliminated(clause)) clauses.remove(clause);
  }
  collect();
}

function assignUnit(clause: Clause): void {
  if (trail.values[clause[0]] === FALSE) trail.refute();
  if (trail.values[clause[0]] === UNSET) trail.assign(clause[0], NO_CLAUSE);
  clauses.remove(clause);
}

function holdsEliminated(clause: Clause): bool {
  for (let at = 0; at < clause.size; at++) if (!queue.has(variableOf(clause[at]))) return true;
  return false;
}
