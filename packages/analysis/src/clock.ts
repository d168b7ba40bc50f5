// How far the clock can mislead, for a whole run and for one puzzle. Both bounds are estimated from the scatter of the
// two runs' own times, so a quiet machine gets sharper verdicts than a busy one.
import type { Matchup } from "./matchup.ts";
import type { RatioMeter } from "./ratio.ts";
import type { Survey } from "./survey.ts";
import { FEW, ONE_PUZZLE, SETTLING_MS, THRESHOLDS, UNLIKE_MACHINES_FACTOR } from "./thresholds.ts";

/**
 * The factor by which the machine alone may have slowed one whole run. A busy machine moves all the times of a run
 * together, so the paired test cannot see it, but it scatters the single times by at least as much. The scatter also
 * holds the solvers' true differences, so it is capped by a bound that falls as a run gets longer.
 */
export function driftTolerance(times: RatioMeter): number {
  const byLength = 1 + SETTLING_MS / Math.max(times.totals.base, times.totals.head, 1);
  return Math.max(THRESHOLDS.time, Math.min(Math.exp(times.scatter), byLength));
}

/** The part of the time ratio, head over base, that may be the machine's doing. */
export function machineDrift(matchup: Matchup, survey: Survey): number {
  const { time } = survey.effort.answered;
  const tolerance = matchup.likeMachines ? driftTolerance(time) : UNLIKE_MACHINES_FACTOR;
  return Math.min(tolerance, Math.max(1 / tolerance, time.mean));
}

/** The factor by which one puzzle's time may move by chance. Hard puzzles show it best, where there are enough. */
export function onePuzzleFactor(matchup: Matchup, survey: Survey): number {
  const { hard, answered } = survey.effort;
  const { scatter } = (hard.time.count >= FEW.puzzles ? hard : answered).time;
  const least = matchup.likeMachines ? ONE_PUZZLE.leastFactor : UNLIKE_MACHINES_FACTOR;
  return Math.max(least, Math.min(ONE_PUZZLE.mostFactor, Math.exp(ONE_PUZZLE.deviations * scatter)));
}
