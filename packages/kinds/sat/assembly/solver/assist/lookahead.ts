// Lookahead: a complete backtracking search that tries both values of the promising variables before each split, as Satz
// and March do. On small formulas with no structure, where learnt clauses are long and seldom serve again, its tree is
// far smaller than that of clause learning.
import { spend } from "../base/effort";
import { enterBranch, explore, refuteBranch } from "../base/host";
import {
  FALSE,
  fromSigned,
  Literal,
  NO_LITERAL,
  negative,
  not,
  positive,
  TRUE,
  UNSET,
  Variable,
} from "../base/literals";
import * as proof from "../base/proof";
import * as random from "../base/random";
import { create, Records, Stack, Table } from "../base/tables";
import * as sharing from "../search/sharing";
import * as prober from "./prober";
import * as formula from "./snapshot";

const MIN_CANDIDATES = 10;
/** One in this many of the open variables is probed. */
const CANDIDATE_SHARE = 10;
/** Lets the larger side decide between variables whose smaller side shrinks nothing. */
const SHRINKAGE_FLOOR = 0.01;

/** What examining a node gives, if not a literal to branch on. */
const REFUTED = -1;
const SATISFIED = -2;
const UNDECIDED = NO_LITERAL;

@unmanaged
class Branch {
  literal: Literal;
  /** Whether the other value of the variable is refuted already. */
  isSecond: bool;
  trailSize: i32;
}

export let splits: i64 = 0;
export let deadEnds: i64 = 0;
let branches = Records.empty<Branch>();
let depth = 0;
let open = Table.empty<Variable>();
let candidates = Table.empty<Variable>();
let ranks = Table.empty<f64>();
let isConsistent = true;
/** How many of the branches belong to this thread's cube. */
let cubeDepth = 0;
const lemma = create<Stack<Literal>>();

/** Call once, after `takeSnapshot`. */
export function startLookahead(): void {
  const capacity = formula.variables + 1;
  prober.start();
  branches = branches.resized(capacity);
  open = open.resized(capacity);
  candidates = candidates.resized(capacity);
  ranks = ranks.resized(capacity);
  // The snapshot's units are in no other clause, so they force nothing.
  for (let clause = 0; clause < formula.clauseCount; clause++) {
    if (formula.sizeOf(clause) === 1) prober.assume(formula.literals[formula.starts[clause]]);
  }
}

/** Makes a literal part of the cube, which is where the search begins. Call it after `sampleCost` and before `lookAhead`. */
export function branchOn(signed: i32): void {
  if (isConsistent && prober.values[fromSigned(signed)] === UNSET) split(fromSigned(signed));
  cubeDepth = depth;
}

/** Goes on for about this many ticks. Says whether the formula is satisfiable, or `UNSET` if that is still open. */
export function lookAhead(effort: f64): i32 {
  for (const end = f64(prober.ticks) + effort; f64(prober.ticks) < end; ) {
    const literal = isConsistent ? examine(proof.isWanted) : REFUTED;
    if (literal === SATISFIED) return TRUE;
    if (literal === REFUTED && !backtrack()) return FALSE;
    if (literal > UNDECIDED) split(literal);
    if (literal === REFUTED && depth <= cubeDepth) return shareRefutation();
  }
  return UNSET;
}

/**
 * Knuth's estimate of the ticks that the whole tree takes, from one random path: a node at depth `d` stands for
 * 2^d. Infinity as soon as that passes `most`. Call it before `lookAhead`.
 */
export function sampleCost(most: f64): f64 {
  const size = prober.size;
  let cost = 0.0;
  let nodes = 1.0;
  for (let isAlive = true; isAlive && cost <= most; ) {
    const before = prober.ticks;
    const literal = examine(false);
    cost += nodes * f64(prober.ticks - before);
    if (literal === UNDECIDED) continue;
    isAlive = literal > UNDECIDED && prober.assume(literal ^ random.below(2));
    nodes *= 2;
  }
  prober.undo(size);
  return cost <= most ? cost : Infinity;
}

export function isTrueInLookahead(variable: Variable): bool {
  return prober.values[positive(variable)] === TRUE;
}

function split(literal: Literal): void {
  explore();
  splits++;
  if (proof.isWanted) enterBranch(literal);
  const branch = branches[depth++];
  branch.literal = literal;
  branch.isSecond = false;
  branch.trailSize = prober.size;
  isConsistent = prober.assume(literal);
}

/** Turns to the deepest value that is still untried. False if there is none. */
function backtrack(): bool {
  deadEnds++;
  while (depth > 0 && branches[depth - 1].isSecond) depth--;
  if (depth === 0) return false;
  const branch = branches[depth - 1];
  branch.isSecond = true;
  if (proof.isWanted) refuteBranch();
  prober.undo(branch.trailSize);
  isConsistent = prober.assume(not(branch.literal));
  return true;
}

/**
 * Call when `backtrack` has left the cube. Clause learning gets the lemma on every thread, and has the next turn, since
 * the other cubes may be refuted already. If they are not, the search goes on into them.
 */
function shareRefutation(): i32 {
  lemma.size = 0;
  for (let at = 0; at < depth; at++) {
    if (!branches[at].isSecond || at === depth - 1) lemma.push(not(branches[at].literal));
  }
  cubeDepth = depth - 1;
  proof.add(lemma.items, lemma.size);
  sharing.offer(lemma.items, lemma.size, 1);
  sharing.adopt(lemma.items, lemma.size, 1);
  return UNSET;
}

/** Probes the candidates in turn until a whole round forces nothing, and picks the one that shrinks both sides most. */
function examine(proves: bool): Literal {
  const count = chooseCandidates();
  if (count === 0) return SATISFIED;
  let best = UNDECIDED;
  let bestScore = 0.0;
  for (let at = 0, quiet = 0; quiet < count; quiet++, at = at + 1 === count ? 0 : at + 1) {
    const literal = positive(candidates[at]);
    if (prober.values[literal] !== UNSET) continue;
    const ifTrue = probe(literal);
    const ifFalse = ifTrue === REFUTED ? 0.0 : probe(not(literal));
    if (ifTrue === REFUTED || ifFalse === REFUTED) {
      // A value that propagates to a conflict is in no model of this node, so the other value loses none.
      const failed = ifTrue === REFUTED ? literal : not(literal);
      if (proves) {
        enterBranch(failed);
        refuteBranch();
      }
      if (!prober.assume(not(failed))) return REFUTED;
      best = UNDECIDED;
      quiet = 0;
    } else if (best === UNDECIDED || ifTrue * ifFalse > bestScore) {
      bestScore = ifTrue * ifFalse;
      best = ifTrue < ifFalse ? literal : not(literal);
    }
  }
  return best;
}

function probe(literal: Literal): f64 {
  const size = prober.size;
  const before = prober.ticks;
  const holds = prober.assume(literal);
  prober.undo(size);
  spend(i32(prober.ticks - before));
  return holds ? prober.shrinkage + SHRINKAGE_FLOOR : REFUTED;
}

/** Sorts the open variables with the most pressure on both literals into `candidates`, and counts them. */
function chooseCandidates(): i32 {
  const before = prober.ticks;
  const openCount = listOpen();
  prober.weigh(open, openCount);
  spend(i32(prober.ticks - before));
  const wanted = max(MIN_CANDIDATES, openCount / CANDIDATE_SHARE);
  let count = 0;
  for (let at = 0; at < openCount; at++) {
    const rank = prober.pressures[positive(open[at])] * prober.pressures[negative(open[at])];
    let place = count;
    for (; place > 0 && ranks[place - 1] < rank; place--) {
      ranks[place] = ranks[place - 1];
      candidates[place] = candidates[place - 1];
    }
    ranks[place] = rank;
    candidates[place] = open[at];
    if (count < wanted) count++;
  }
  return count;
}

function listOpen(): i32 {
  let count = 0;
  for (let variable = 1; variable <= formula.variables; variable++) {
    open[count] = variable;
    count += i32(prober.values[positive(variable)] === UNSET) & i32(formula.degreeOf(variable) > 0);
  }
  prober.tick(formula.variables >> 2);
  return count;
}
