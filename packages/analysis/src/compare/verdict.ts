// Weighs the evidence of a comparison. Each kind of evidence gives the verdict that it would give alone, with its
// reason in a sentence, and the weightiest decides.
import type { Comparison, Verdict } from "@solveyard/contracts";
import type { RatioMeter } from "../statistics/ratio.ts";
import { formatCount, formatFactor, formatInterval, formatP, plural } from "../text/words.ts";
import { driftTolerance } from "./clock.ts";
import { type Matchup, type Side, sideName } from "./matchup.ts";
import { type Shares, shareEvidence } from "./shares.ts";
import { EFFORT_GROUPS, type EffortGroup, type Survey } from "./survey.ts";
import { FEW, ONE_PUZZLE, SIGNIFICANCE, THRESHOLDS } from "./thresholds.ts";

/** All that a verdict is drawn from. */
export interface Findings extends Pick<Comparison, "counts" | "signTest"> {
  matchup: Matchup;
  survey: Survey;
  /** Null unless a side is samples. */
  shares: Shares | null;
}

export interface Evidence {
  verdict: Verdict;
  reasons: string[];
}

function whyIncomplete({ matchup, survey }: Findings, side: Side): string[] {
  const run = matchup[side];
  const name = `The ${sideName(matchup, side)}`;
  const reasons: string[] = [];
  const made = run.done - run.counts.cancelled;
  // A file that was cut before its run knew its size can only count what it has.
  const results = made < run.total ? `${formatCount(made)} of ${plural(run.total, "result")}` : plural(made, "result");
  if (run.state === "cancelled") reasons.push(`${name} was cancelled after ${results}.`);
  else if (run.state !== "finished") reasons.push(`${name} is unfinished, or was cut short: it has ${results}.`);
  if (survey.errors[side] > 0) {
    reasons.push(`${name} has ${plural(survey.errors[side], "error result")} for which the solver could not be run.`);
  }
  if (survey.unmeasured[side] > 0) {
    reasons.push(
      `${name} was not measured on ${plural(survey.unmeasured[side], "puzzle")}: the wall clock ended it before it ` +
        "had used its CPU time. Run it again on a less crowded machine, and see that the solver is not waiting.",
    );
  }
  return reasons;
}

function completeness(findings: Findings): Evidence | null {
  const { matchup, counts } = findings;
  const { base, head } = matchup;
  if (base.kind !== head.kind) {
    const kinds = `the ${sideName(matchup, "base")} ran ${base.kind}, and the ${sideName(matchup, "head")} ran ${head.kind}`;
    return { verdict: "incomplete", reasons: [`Runs of different kinds cannot be compared: ${kinds}.`] };
  }
  const reasons = [...whyIncomplete(findings, "base"), ...whyIncomplete(findings, "head")];
  if (reasons.length === 0 && counts.holes > 0) {
    reasons.push(`Results are missing for ${plural(counts.holes, "puzzle")}.`);
  }
  if (counts.common === 0) {
    reasons.push(`The ${sideName(matchup, "head")} and the ${sideName(matchup, "base")} have no puzzle in common.`);
  }
  return reasons.length > 0 ? { verdict: "incomplete", reasons } : null;
}

function wrongAnswers({ matchup, survey }: Findings, side: Side): Evidence | null {
  if (survey.refuted[side] === 0) return null;
  const reason =
    `The ${sideName(matchup, side)} is wrong on ${plural(survey.refuted[side], "puzzle")}: ` +
    "a checked solution refutes its claim.";
  return { verdict: side === "head" ? "worse" : "better", reasons: [reason] };
}

function coverage({ matchup, counts: { gained, lost }, signTest }: Findings): Evidence | null {
  if (gained + lost === 0) return null;
  const verdict = gained === 0 ? "worse" : lost === 0 ? "better" : "mixed";
  const change =
    lost === 0
      ? `gained ${plural(gained, "puzzle")} and lost none`
      : `lost ${plural(lost, "puzzle")} and gained ${gained === 0 ? "none" : formatCount(gained)}`;
  const reasons = [`The ${sideName(matchup, "head")} ${change}, against the ${sideName(matchup, "base")}.`];
  if (signTest.p < SIGNIFICANCE) {
    const split = `${formatCount(signTest.lost)} lost against ${formatCount(signTest.gained)} gained`;
    reasons.push(`The flips at the time limit are not chance: the sign test counts ${split} (${formatP(signTest.p)}).`);
  }
  return { verdict, reasons };
}

/** A handful of puzzles has no interval worth the name, so every one of them must have moved far, the same way. */
function allMovedFar({ count, range }: RatioMeter): number {
  if (count === 0) return 0;
  return range.least > FEW.factor ? 1 : range.most < 1 / FEW.factor ? -1 : 0;
}

/** 1 if the head's counts are greater, -1 if they are smaller, and 0 if the evidence shows neither. */
function countDirection(meter: RatioMeter, threshold: number): number {
  return meter.count < FEW.puzzles ? allMovedFar(meter) : meter.beyond(threshold);
}

/** The paired test must find a change, and the change must be more than the machine's own drift. */
function timeDirection(survey: Survey, meter: RatioMeter): number {
  const { count, totals, mean } = meter;
  if (count >= FEW.puzzles) return Math.max(mean, 1 / mean) > driftTolerance(survey, meter) ? meter.beyond(1) : 0;
  return Math.abs(totals.head - totals.base) > count * ONE_PUZZLE.pauseMs ? allMovedFar(meter) : 0;
}

function ratioSentence(matchup: Matchup, subject: string, meter: RatioMeter, noun: string): string {
  const ratio = meter.ratio();
  const interval = ratio && ratio.count > 1 ? ` (${formatInterval(ratio)})` : "";
  return (
    `${subject}: the ${sideName(matchup, "head")} takes ${formatFactor(meter.mean)}${interval} as much as the ` +
    `${sideName(matchup, "base")}, over ${plural(meter.count, noun)}.`
  );
}

function ratioEvidence(direction: number, reasons: string[]): Evidence | null {
  return reasons.length > 0 ? { verdict: direction > 0 ? "worse" : "better", reasons } : null;
}

function lengths({ matchup, survey }: Findings): Evidence | null {
  const all = survey.lengths.map(({ meter }, index) => ({ meter, measure: matchup.measures[index] }));
  const moved = all.filter(({ meter }) => countDirection(meter, THRESHOLDS.length) !== 0);
  if (moved.length === 0) return null;
  const direction = Math.sign(moved[0].meter.mean - 1);
  const movedBack = ({ meter }: (typeof all)[number]): boolean =>
    (meter.count < FEW.puzzles ? Math.sign(meter.mean - 1) : countDirection(meter, 1)) === -direction;
  // Less of one measure for more of another is a choice of goal.
  if (all.some(movedBack)) return null;
  return ratioEvidence(
    direction,
    moved.map(({ measure, meter }) => ratioSentence(matchup, `Solution length in ${measure}`, meter, "puzzle")),
  );
}

/** Any group of puzzles may speak. Where groups disagree, the total over all puzzles picks the side. */
function effort({ matchup, survey }: Findings, metric: "time" | "explored"): Evidence | null {
  const all = survey.effort.answered[metric];
  const groups = Object.keys(EFFORT_GROUPS) as EffortGroup[];
  // Groups that hold every puzzle would all say the same, so only the first of them is heard.
  const firstWhole = groups.find((group) => survey.effort[group][metric].count === all.count);
  const moved = groups.flatMap((group) => {
    const meter = survey.effort[group][metric];
    if (meter.count === all.count && group !== firstWhole) return [];
    const direction = metric === "time" ? timeDirection(survey, meter) : countDirection(meter, THRESHOLDS.explored);
    const subject = metric === "time" ? "CPU time" : "Explored states";
    return direction === 0 ? [] : [{ direction, reason: ratioSentence(matchup, subject, meter, EFFORT_GROUPS[group]) }];
  });
  if (moved.length === 0) return null;
  const agree = moved.every((one) => one.direction === moved[0].direction);
  const direction = agree ? moved[0].direction : Math.sign(all.totals.head - all.totals.base);
  return ratioEvidence(
    direction,
    moved.filter((one) => one.direction === direction).map((one) => one.reason),
  );
}

function answers(findings: Findings): (Evidence | null)[] {
  const { matchup, survey, shares } = findings;
  const [headWrong, baseWrong] = [wrongAnswers(findings, "head"), wrongAnswers(findings, "base")];
  // A mended answer excuses no lost puzzle.
  if (!shares) return [headWrong, coverage(findings), baseWrong];
  // A model's false claim is one failed attempt among many, whereas a solver's is a fault however much it answers.
  const [first, later] = shares.passAt.head ? [null, headWrong] : [headWrong, null];
  const bothErr = shares.passAt.head && survey.refuted.base > 0 && survey.refuted.head > 0;
  return [first, shareEvidence(matchup, shares), ...(bothErr ? [] : [later, baseWrong])];
}

/** All the evidence of a change, weightiest first. There is none between runs that are the same. */
export function weigh(findings: Findings): Evidence[] {
  const { matchup } = findings;
  return [
    completeness(findings),
    ...answers(findings),
    lengths(findings),
    // Time comes before states, which only stand in for it: a costlier heuristic saves states and may still lose.
    matchup.likeMachines ? effort(findings, "time") : null,
    matchup.sameSolver ? effort(findings, "explored") : null,
  ].filter((one) => one !== null);
}
