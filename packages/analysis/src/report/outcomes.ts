// What a report keeps of each run: five bytes a puzzle, so that it can hold many runs of a large collection at once.
import type { RunFacts } from "../compare/matchup.ts";
import type { RunTable } from "../runs/run-table.ts";
import { SampleTable } from "../runs/samples.ts";
import { isBareClaim, isHole, type PuzzleScore, type Tally } from "../runs/score.ts";
import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";

/** `unsolvable` is proven, and `claimed` is not. `refuted` is either, where its own run also holds a solution. */
export const OUTCOME = { absent: 0, hole: 1, unanswered: 2, solved: 3, unsolvable: 4, claimed: 5, refuted: 6 } as const;

/** Set beside an outcome where some result holds a checked solution, as that of a search that gave up may. */
export const HAS_SOLUTION = 8;

/** Both arrays are indexed by a puzzle's position in the report's first run. */
export interface RunOutcomes {
  run: RunFacts;
  outcomes: Uint8Array;
  /** Of the answers, and NaN where an answer has no time. */
  cpuMs: Float32Array;
  /** For samples only: how many attempts each puzzle had, and how many were valid. */
  tallies: Record<keyof Tally, Uint32Array> | null;
  /** The run's time limit, or else the shortest time at which it gave up for lack of time. */
  timeLimitMs: number | null;
}

function outcomeOf(score: PuzzleScore): number {
  if (score.status !== "solved" && score.everUnsolvable && score.everSolved) return OUTCOME.refuted;
  if (isBareClaim(score)) return OUTCOME.claimed;
  if (score.status === "solved" || score.status === "unsolvable") return OUTCOME[score.status];
  return isHole(score) ? OUTCOME.hole : OUTCOME.unanswered;
}

/** `partners` gives this run's position for each position of the first run, or 0. Null means one collection. */
export function* outcomesOf(run: RunFacts, table: RunTable, partners: Int32Array | null): Steps<RunOutcomes> {
  const length = partners?.length ?? table.size + 1;
  const outcomes = new Uint8Array(length);
  const cpuMs = new Float32Array(length);
  const tallies =
    table instanceof SampleTable ? { attempts: new Uint32Array(length), valid: new Uint32Array(length) } : null;
  let shortestTimeOut = Infinity;
  for (let position = 1; position < length; position++) {
    if (position % PUZZLES_PER_STEP === 0) yield;
    const score = table.get(partners ? partners[position] : position);
    if (!score) continue;
    outcomes[position] = outcomeOf(score) | (score.everSolved ? HAS_SOLUTION : 0);
    cpuMs[position] = score.cpuMs ?? Number.NaN;
    if (tallies && score.tally) {
      tallies.attempts[position] = score.tally.attempts;
      tallies.valid[position] = score.tally.valid;
    } else if (score.status === "gave-up" && score.limit === "time") {
      shortestTimeOut = Math.min(shortestTimeOut, score.cpuMs || Infinity);
    }
  }
  const timeLimitMs = run.timeLimitMs ?? (shortestTimeOut < Infinity ? shortestTimeOut : null);
  return { run, outcomes, cpuMs, tallies, timeLimitMs };
}
