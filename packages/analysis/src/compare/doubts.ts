// Finding no change is not the same as finding that nothing changed. This file says where the evidence behind a `same`
// is too thin to tell, and what would settle it.

import { duration, formatCount, formatFactor, formatInterval, formatP, plural } from "../text/words.ts";
import { driftTolerance } from "./clock.ts";
import { FEW, NOTABLE_TIME_FACTOR, THRESHOLDS } from "./thresholds.ts";
import type { Findings } from "./verdict.ts";

/** Flips whose p-value is below this lean one way, though they decide nothing. */
const LEANING_LEVEL = 0.1;

function doubtOnFlips({ signTest: { gained, lost, p } }: Findings): string | null {
  const oneSided = (gained === 0) !== (lost === 0);
  if (!oneSided && p >= LEANING_LEVEL) return null;
  return (
    `At the time limit the head lost ${plural(lost, "puzzle")} and gained ${formatCount(gained)}, which chance ` +
    `could explain (${formatP(p)}). More puzzles would settle it, and so would a state limit in place of the time limit.`
  );
}

function doubtOnTimes({ matchup, survey }: Findings): string | null {
  const { time, explored } = survey.effort.answered;
  const ratio = time.ratio();
  if (!ratio) return null;
  if (ratio.low === null || ratio.high === null || ratio.count < FEW.puzzles) {
    return `Both runs answered only ${plural(ratio.count, "puzzle")}. A test of their speed needs ${FEW.puzzles} or more.`;
  }
  if (!matchup.likeMachines) {
    const statesStandIn = matchup.sameSolver && explored.count > 0;
    return statesStandIn ? null : "The times come from unlike machines. Running both on one machine would settle it.";
  }
  const measured = `CPU time is ${formatFactor(ratio.value)} the base's (${formatInterval(ratio)})`;
  const tolerance = driftTolerance(survey, time);
  const leavesRoom = Math.max(ratio.high, 1 / ratio.low) >= NOTABLE_TIME_FACTOR;
  const leans = Math.max(ratio.value, 1 / ratio.value) > THRESHOLDS.time;
  if (!leavesRoom && !leans && tolerance < NOTABLE_TIME_FACTOR) return null;
  const needed = time.puzzlesFor(THRESHOLDS.time);
  if (needed > ratio.count && ratio.high / ratio.value >= tolerance) {
    return `${measured}, which leaves room for a real change. About ${plural(needed, "puzzle")} would settle it.`;
  }
  const longest = duration(Math.max(time.totals.base, time.totals.head));
  return (
    `${measured}, and in runs of only ${longest} the machine alone can make ${formatFactor(tolerance)}. ` +
    "Running both side by side, or on a quieter machine, would settle it, and so would much longer runs."
  );
}

function doubtOnAnswers({ survey }: Findings): string | null {
  if (survey.bothAnswered + survey.flips.length > 0) return null;
  return "Neither run answered a puzzle that can be compared. Larger limits or easier puzzles would settle it.";
}

function doubtOnClaims({ counts: { unconfirmed } }: Findings): string | null {
  if (unconfirmed === 0) return null;
  return (
    `One run alone calls ${plural(unconfirmed, "puzzle")} unsolvable, which nothing confirms. A proof would settle it, ` +
    "and so would trusting claims (--trust-claims)."
  );
}

/** One or two sentences for each doubt. A `same` with none is conclusive. */
export function doubts(findings: Findings): string[] {
  return [doubtOnAnswers, doubtOnClaims, doubtOnFlips, doubtOnTimes].flatMap((doubt) => doubt(findings) ?? []);
}
