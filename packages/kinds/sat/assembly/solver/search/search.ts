// Conflict-driven clause learning. The search decides, propagates, and at each conflict learns a clause and jumps back.
// This file is that loop. Each technique that it calls on has a file of its own beside it. What one search learns serves
// in the next.
import { spend } from "../base/effort";
import { explore } from "../base/host";
import { FALSE, Literal, NO_LITERAL, NO_VARIABLE, TRUE, UNSET, variableOf } from "../base/literals";
import * as proof from "../base/proof";
import { create, Stack } from "../base/tables";
import * as analyzer from "./analyzer";
import { Clause, NO_CLAUSE } from "./clause";
import * as clauses from "./clauses";
import * as decider from "./decider";
import { watchNewClauses } from "./loader";
import * as phases from "./phases";
import * as propagator from "./propagator";
import * as reducer from "./reducer";
import * as policy from "./restarts";
import * as sharing from "./sharing";
import * as trail from "./trail";
import { vivify } from "./vivifier";
import { watch } from "./watches";

/** Shortening learnt clauses may take this part of the search's effort. */
const VIVIFY_SHARE = 0.05;
/**
 * Bumping the reasons of a learnt clause pays only while a conflict takes few decisions: on average over about the
 * last `RATE_WINDOW` conflicts, no more than this many.
 */
const MAX_DECISION_RATE = 10;
const RATE_WINDOW = 1000;
/** What each variable of a conflict costs in analysis and bumping. */
const TICKS_PER_INVOLVED = 6;

/** The literals that the next search takes to be true. */
export const assumptions = create<Stack<Literal>>();
export let decisions: i64 = 0;
export let conflicts: i64 = 0;
/** The moving average of the decisions between two conflicts, and the decisions before the last conflict. */
let decisionRate = 0.0;
let decisionsBefore: i64 = 0;
/** The ticks at the last reduction. */
let reducedAt: i64 = 0;

/**
 * Whether the clauses have a model in which the assumptions hold. If that is still open after about `effort` ticks, it
 * gives `UNSET`, and leaves a propagated trail at level 0.
 */
export function search(effort: f64): i32 {
  const end = f64(propagator.ticks) + effort;
  decider.backtrack(0);
  watchNewClauses();
  phases.lowerTarget();
  sharing.hasten();
  while (settle()) {
    if (sharing.isDue(conflicts)) {
      sharing.trade(conflicts);
      continue;
    }
    if (f64(propagator.ticks) >= end) {
      decider.backtrack(0);
      return UNSET;
    }
    if (policy.isDue(propagator.ticks)) restart();
    if (reducer.isDue(conflicts)) reduce();
    if (trail.isRefuted) break;
    const literal = pickLiteral();
    if (literal === NO_LITERAL) return TRUE;
    if (trail.values[literal] === FALSE) break;
    explore();
    decisions++;
    trail.decide(literal);
  }
  return FALSE;
}

/** Propagates and learns until no clause is false. Says whether the clauses may still have a model. */
function settle(): bool {
  while (!trail.isRefuted) {
    const conflict = propagator.propagate();
    if (conflict === NO_CLAUSE) return true;
    conflicts++;
    if (trail.level === 0) trail.refute();
    else learn(conflict);
  }
  return false;
}

function learn(conflict: Clause): void {
  if (policy.followsTarget()) phases.noteTarget();
  decisionRate += (f64(decisions - decisionsBefore) - decisionRate) / RATE_WINDOW;
  decisionsBefore = decisions;
  analyzer.analyze(conflict, decisionRate < MAX_DECISION_RATE);
  decider.bump(analyzer.involved, analyzer.involvedCount);
  proof.add(analyzer.learnt, analyzer.size);
  policy.noteConflict(analyzer.glue);
  if (analyzer.size > 1) sharing.offer(analyzer.learnt, analyzer.size, analyzer.glue);
  spend(TICKS_PER_INVOLVED * analyzer.involvedCount);
  decider.backtrack(analyzer.jumpLevel);
  let clause = NO_CLAUSE;
  if (analyzer.size > 1) {
    clause = clauses.add(analyzer.learnt, analyzer.size, analyzer.glue);
    watch(clause);
    reducer.noteLearnt(clause);
  }
  trail.assign(analyzer.learnt[0], clause);
}

function reduce(): void {
  if (policy.learnsWell()) {
    decider.backtrack(0);
    vivify(i64(VIVIFY_SHARE * f64(propagator.ticks - reducedAt)));
    if (trail.isRefuted) return;
  }
  reducer.reduce(conflicts);
  reducedAt = propagator.ticks;
}

function restart(): void {
  const wasStable = policy.isStable;
  policy.noteRestart(propagator.ticks);
  decider.backtrack(wasStable || policy.isStable ? 0 : reusableLevels());
  if (policy.isStable !== wasStable) decider.setMode(policy.isStable);
  if (policy.followsTarget()) phases.rephaseIfDue(conflicts);
}

/** The levels whose decisions would only be made again after a restart (van der Tak, Ramos and Heule). */
function reusableLevels(): i32 {
  const next = decider.priorityOf(decider.nextVariable());
  let level = min(assumptions.size, trail.level);
  while (level < trail.level && decider.priorityOf(variableOf(trail.decisionAfter(level))) > next) level++;
  return level;
}

/** The first assumption that is not true yet, or else a free choice. `NO_LITERAL` if every variable has a value. */
function pickLiteral(): Literal {
  for (let at = 0; at < assumptions.size; at++) if (trail.values[assumptions[at]] !== TRUE) return assumptions[at];
  const variable = decider.nextVariable();
  return variable === NO_VARIABLE ? NO_LITERAL : phases.literalOf(variable, policy.followsTarget());
}
