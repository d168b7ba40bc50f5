// Conflict analysis. It resolves the false clause with the reasons of its literals until one literal of the current
// level is left, the first unique implication point (UIP), and then makes that clause shorter.
import { Literal, not, Variable, variableOf } from "../base/literals";
import { Table } from "../base/tables";
import { Clause, NO_CLAUSE } from "./clause";
import * as reducer from "./reducer";
import * as trail from "./trail";

const UNMARKED: u8 = 0;
/** In the learnt clause, resolved away, or implied by the clause's other literals. */
const COVERED: u8 = 1;
/** Shown not to follow from the clause's literals. */
const NEEDED: u8 = 2;

/** Bounds the recursion of minimisation. Stopping early only leaves a literal in. */
const MAX_DEPTH = 200;

/** The asserted literal, then a literal of the level to jump back to, then the rest. */
export let learnt = Table.empty<Literal>();
export let size = 0;
/** How many decision levels the clause spans. */
export let glue = 0;
export let jumpLevel = 0;
/** The first `involvedCount` are the variables that took part in the conflict. */
export let involved = Table.empty<Variable>();
export let involvedCount = 0;

/** By variable. Between two conflicts, none is marked. */
let marks = Table.empty<u8>();
/** The variables that minimisation has marked. */
let marked = Table.empty<Variable>();
let markedCount = 0;
/** By level: how many literals the clause has there. Between two conflicts, all are zero. */
let levelCounts = Table.empty<i32>();

export function reserve(capacity: i32): void {
  learnt = learnt.resized(capacity);
  involved = involved.resized(capacity);
  marks = marks.resized(capacity);
  marked = marked.resized(capacity);
  levelCounts = levelCounts.resized(capacity);
}

/** `withReasons` also counts the variables one step behind the learnt clause as involved. */
export function analyze(conflict: Clause, withReasons: bool): void {
  resolveToFirstUip(conflict);
  minimize();
  for (let at = 1; at < size; at++) levelCounts[trail.levelOf(learnt[at])] = 0;
  unmark(marked, markedCount);
  if (withReasons) involveReasons();
  unmark(involved, involvedCount);
  chooseJump();
}

function resolveToFirstUip(conflict: Clause): void {
  const seen = marks;
  let open = 0;
  let place = trail.size;
  let clause = conflict;
  size = 1;
  involvedCount = 0;
  do {
    if (clause.isLearnt) reducer.noteUse(clause);
    for (let at = 0, end = clause.size; at < end; at++) {
      const literal = clause[at];
      if (seen[variableOf(literal)] !== UNMARKED) continue;
      const level = trail.levelOf(literal);
      if (level === 0) continue;
      involve(variableOf(literal));
      // The literal is written in any case, and kept only if it is from a lower level. That spares a branch.
      learnt[size] = literal;
      size += i32(level !== trail.level);
      open += i32(level === trail.level);
    }
    do place--;
    while (seen[variableOf(trail.literals[place])] === UNMARKED);
    clause = trail.reasonOf(trail.literals[place]);
  } while (--open > 0);
  learnt[0] = not(trail.literals[place]);
}

function involve(variable: Variable): void {
  marks[variable] = COVERED;
  involved[involvedCount++] = variable;
}

function unmark(variables: Table<Variable>, count: i32): void {
  const table = marks;
  for (let at = 0; at < count; at++) table[variables[at]] = UNMARKED;
}

/** Drops each literal that the others imply, and counts the levels. A level never loses its earliest literal. */
function minimize(): void {
  glue = 1;
  for (let at = 1; at < size; at++) {
    const level = trail.levelOf(learnt[at]);
    glue += i32(levelCounts[level] === 0);
    levelCounts[level] += 1;
  }
  markedCount = 0;
  let kept = 1;
  for (let at = 1; at < size; at++) {
    const literal = learnt[at];
    const level = trail.levelOf(literal);
    if (levelCounts[level] > 1 && isImplied(variableOf(literal), 0)) levelCounts[level] -= 1;
    else learnt[kept++] = literal;
  }
  size = kept;
}

/** Whether every other literal of the variable's reason is covered, directly or through its own reason. */
function isImplied(variable: Variable, depth: i32): bool {
  const reason = trail.assignments[variable].reason;
  if (reason === NO_CLAUSE || depth > MAX_DEPTH) return false;
  for (let at = 0, end = reason.size; at < end; at++) {
    const other = variableOf(reason[at]);
    if (marks[other] === COVERED || other === variable) continue;
    const level = trail.assignments[other].level;
    if (level === 0) continue;
    // A level's implications all lead back to its decision, unless a literal of the clause on that level stops them.
    if (marks[other] === NEEDED || levelCounts[level] === 0) return false;
    const implied = isImplied(other, depth + 1);
    marks[other] = implied ? COVERED : NEEDED;
    marked[markedCount++] = other;
    if (!implied) return false;
  }
  return true;
}

/** Counts the variables in the reasons of the clause's literals as involved too, as MapleSAT does. */
function involveReasons(): void {
  for (let index = 0; index < size; index++) {
    const reason = trail.reasonOf(learnt[index]);
    if (reason === NO_CLAUSE) continue;
    for (let at = 0, end = reason.size; at < end; at++) {
      const literal = reason[at];
      if (marks[variableOf(literal)] === UNMARKED && trail.levelOf(literal) > 0) involve(variableOf(literal));
    }
  }
}

function chooseJump(): void {
  jumpLevel = 0;
  for (let at = 1; at < size; at++) {
    const literal = learnt[at];
    if (trail.levelOf(literal) <= jumpLevel) continue;
    jumpLevel = trail.levelOf(literal);
    learnt[at] = learnt[1];
    learnt[1] = literal;
  }
}
