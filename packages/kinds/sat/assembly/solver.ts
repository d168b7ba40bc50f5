// The engine of `cdcl`, as src/cdcl/core.ts sees it. An engine has an instance to itself, so a module's variables are
// that engine's state, and start afresh.
import * as lookahead from "./solver/assist/lookahead";
import * as prober from "./solver/assist/prober";
import * as walker from "./solver/assist/walker";
import { fromSigned, positive, TRUE, Variable } from "./solver/base/literals";
import { allocate } from "./solver/base/memory";
import * as proof from "./solver/base/proof";
import * as random from "./solver/base/random";
import * as phases from "./solver/search/phases";
import * as propagator from "./solver/search/propagator";
import * as policy from "./solver/search/restarts";
import * as learner from "./solver/search/search";
import * as sharing from "./solver/search/sharing";
import * as trail from "./solver/search/trail";
import * as eliminator from "./solver/simplify/eliminator";

export { branchOn, isTrueInLookahead, lookAhead, sampleCost, startLookahead } from "./solver/assist/lookahead";
export { takeSnapshot } from "./solver/assist/snapshot";
export { isStructured } from "./solver/assist/structure";
export { hasComeNear, isTrueInWalk, startWalk, walk } from "./solver/assist/walker";
export { read, setVariables } from "./solver/search/loader";
export { simplify } from "./solver/simplify/eliminator";

/** In the order of `COUNTERS` in src/cdcl/core.ts. */
enum Counter {
  Decisions = 0,
  Propagations = 1,
  Conflicts = 2,
  Restarts = 3,
  Eliminated = 4,
  Splits = 5,
  Flips = 6,
  LookaheadTicks = 7,
  Units = 8,
}

/** Returns the address of an inbox of this many words, in which the caller can put literals for `read`. */
export function configure(seed: u32, modelsOnly: bool, wantsProof: bool, inboxWords: i32): usize {
  random.seed(seed);
  if (modelsOnly) policy.seekModels();
  proof.want(wantsProof);
  return allocate(inboxWords * sizeof<i32>());
}

/** Makes this engine one of several, which differ in their modes and their first phases. Call before the first search. */
export function joinThreads(index: i32, count: i32): void {
  sharing.start(count);
  if (index % 2 === 1) policy.favourFocus();
  if (index % 4 === 2) policy.stayStable();
  if (index >= 2) phases.scatter();
}

/** Holds for the next search alone. */
export function assume(signed: i32): void {
  learner.assumptions.push(fromSigned(signed));
}

export function search(effort: f64): i32 {
  const answer = learner.search(effort);
  learner.assumptions.size = 0;
  if (answer === TRUE) eliminator.completeModel();
  return answer;
}

export function isTrue(variable: Variable): bool {
  return trail.values[positive(variable)] === TRUE;
}

export function count(counter: Counter): f64 {
  switch (counter) {
    case Counter.Decisions:
      return f64(learner.decisions + lookahead.splits);
    case Counter.Propagations:
      return f64(propagator.propagations + prober.propagations);
    case Counter.Conflicts:
      return f64(learner.conflicts + lookahead.deadEnds);
    case Counter.Restarts:
      return f64(policy.restarts);
    case Counter.Eliminated:
      return f64(eliminator.eliminated);
    case Counter.Splits:
      return f64(lookahead.splits);
    case Counter.Flips:
      return f64(walker.flips);
    case Counter.LookaheadTicks:
      return f64(prober.ticks);
    default:
      return f64(trail.units());
  }
}
