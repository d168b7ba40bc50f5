// How far the clock can mislead, for a whole run and for one puzzle. Both bounds are estimated from the scatter of the
// two runs' own times, so a quiet machine gets sharper verdicts than a busy one.

import type { RatioMeter } from "../statistics/ratio.ts";
import type { Matchup } from "./matchup.ts";
import type { Survey } from "./survey.ts";
import { DRIFT, FEW, ONE_PUZZLE, THRESHOLDS, UNLIKE_MACHINES_FACTOR } from "./thresholds.ts";

/**
 * The factor by which the machine alone may have slowed one whole run. That moves all of a run's times together, so the
 * paired test cannot see it. But a machine whose speed changes between runs also changes it within them, which shows as
 * streaks of slow and quick puzzles. The solvers' true differences scatter the times too, so the estimate is capped.
 */
export function driftTolerance(survey: Survey, times: RatioMeter): number {
  const streaks = Math.max(times.streakScatter, survey.effort.answered.time.streakScatter);
  const seen = Math.exp(Math.max(DRIFT.deviations * times.scatter, DRIFT.streakDeviations * streaks));
  const byLength = 1 + DRIFT.settlingMs / Math.max(times.totals.base, times.totals.head, 1);
  return Math.max(THRESHOLDS.time, Math.min(seen, byLength, DRIFT.mostFactor));
}

/** The part of the time ratio, head over base, that may be the machine's doing. */
export function machineDrift(matchup: Matchup, survey: Survey): number {
  const { time } = survey.effort.answered;
  const tolerance = matchup.likeMachines ? driftTolerance(survey, time) : UNLIKE_MACHINES_FACTOR;
  return Math.min(tolerance, Math.max(1 / tolerance, time.mean));
}

/** The factor by which a passing slow spell of the machine may have hit either run. It is 1 on a steady machine. */
export function slowSpellFactor(survey: Survey): number {
  const { streakScatter } = survey.effort.answered.time;
  return Math.min(DRIFT.mostFactor, Math.exp(DRIFT.spellDeviations * streakScatter));
}

/** The factor by which one puzzle's time may move by chance. Hard puzzles show it best, where there are enough. */
export function onePuzzleFactor(matchup: Matchup, survey: Survey): number {
  const { hard, answered } = survey.effort;
  const { scatter } = (hard.time.count >= FEW.puzzles ? hard : answered).time;
  const least = matchup.likeMachines ? ONE_PUZZLE.leastFactor : UNLIKE_MACHINES_FACTOR;
  return Math.max(least, Math.min(ONE_PUZZLE.mostFactor, Math.exp(ONE_PUZZLE.deviations * scatter)));
}
