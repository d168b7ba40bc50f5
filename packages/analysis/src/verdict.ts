import type { Comparison, Ratio, Verdict } from "@solveyard/contracts";
import { type ComparedRun, exploredDecides, type Setting, timeDecides } from "./setting.ts";
import type { Tally } from "./tally.ts";
import { FEW, THRESHOLDS } from "./thresholds.ts";
import { formatCount, formatFactor, formatInterval, plural } from "./words.ts";

export type Figures = Pick<Comparison, "counts" | "lengths" | "timeRatio" | "exploredRatio" | "unsolvable" | "hard">;

/** One kind of evidence, and the verdict that it would give alone. */
export interface Evidence {
  verdict: Verdict;
  reasons: string[];
}

const GROUP_NAMES = { solved: "solved puzzle", unsolvable: "unsolvable puzzle", hard: "hard puzzle" } as const;
type Group = keyof typeof GROUP_NAMES;

function whyIncomplete(name: string, run: ComparedRun): string[] {
  const reasons: string[] = [];
  const results = `${formatCount(run.done - run.counts.cancelled)} of ${plural(run.total, "result")}`;
  if (run.state === "cancelled") reasons.push(`The ${name} run was cancelled after ${results}.`);
  else if (run.state !== "finished") reasons.push(`The ${name} run is unfinished: it has ${results}.`);
  if (run.counts.error > 0) reasons.push(`The ${name} run has ${plural(run.counts.error, "error result")}.`);
  return reasons;
}

function completeness(setting: Setting, { counts }: Figures): Evidence | null {
  const reasons = [...whyIncomplete("base", setting.base), ...whyIncomplete("head", setting.head)];
  if (reasons.length === 0 && counts.holes > 0)
    reasons.push(`Results are missing for ${plural(counts.holes, "puzzle")}.`);
  if (counts.common === 0) reasons.push("The runs have no puzzle in common.");
  return reasons.length > 0 ? { verdict: "incomplete", reasons } : null;
}

function wrongAnswers(name: "base" | "head", tally: Tally): Evidence | null {
  if (tally.refuted[name] === 0) return null;
  const puzzles = plural(tally.refuted[name], "puzzle");
  const reason = `The ${name} run is wrong on ${puzzles}: the other run's checked solution refutes its claim.`;
  return { verdict: name === "head" ? "worse" : "better", reasons: [reason] };
}

function coverage({ counts: { gained, lost } }: Figures): Evidence | null {
  if (gained > 0 && lost > 0) {
    return {
      verdict: "mixed",
      reasons: [`The head lost ${plural(lost, "puzzle")} and gained ${formatCount(gained)}.`],
    };
  }
  if (lost > 0) return { verdict: "worse", reasons: [`The head lost ${plural(lost, "puzzle")} and gained none.`] };
  if (gained > 0) return { verdict: "better", reasons: [`The head gained ${plural(gained, "puzzle")} and lost none.`] };
  return null;
}

/** 1 if the whole interval lies above the factor, -1 if it lies below its inverse, else 0. */
function beyond(ratio: Ratio, factor: number): number {
  return ratio.low > factor ? 1 : ratio.high < 1 / factor ? -1 : 0;
}

function decides(ratio: Ratio, threshold: number): number {
  return beyond(ratio, ratio.count < FEW.puzzles ? FEW.factor : threshold);
}

function sentence(subject: string, ratio: Ratio, noun: string): string {
  return `${subject}: ${formatFactor(ratio.value)} the base's (${formatInterval(ratio)}) over ${plural(ratio.count, noun)}.`;
}

function ratioEvidence(direction: number, reasons: string[]): Evidence | null {
  return reasons.length > 0 ? { verdict: direction > 0 ? "worse" : "better", reasons } : null;
}

function lengths(figures: Figures): Evidence | null {
  const moved = figures.lengths.filter(({ ratio }) => decides(ratio, THRESHOLDS.length) !== 0);
  if (moved.length === 0) return null;
  const direction = beyond(moved[0].ratio, 1);
  // Fewer pushes for more moves is a choice of goal.
  if (figures.lengths.some(({ ratio }) => beyond(ratio, 1) === -direction)) return null;
  const reasons = moved.map(({ measure, ratio }) => sentence(`Solution length in ${measure}`, ratio, "puzzle"));
  return ratioEvidence(direction, reasons);
}

function timeDirection(ratio: Ratio, differenceMs: number): number {
  const direction = decides(ratio, THRESHOLDS.time);
  return direction * differenceMs >= THRESHOLDS.timeMs ? direction : 0;
}

/** Any group of puzzles may speak. Where groups disagree, the total over all puzzles picks the side. */
function effort(metric: "time" | "explored", figures: Figures, tally: Tally): Evidence | null {
  const moved = (Object.keys(GROUP_NAMES) as Group[]).flatMap((group) => {
    const ratio = (group === "solved" ? figures : figures[group])[`${metric}Ratio`];
    if (!ratio) return [];
    const { difference } = tally.effort[group][metric];
    const direction = metric === "time" ? timeDirection(ratio, difference) : decides(ratio, THRESHOLDS.explored);
    const reason = sentence(metric === "time" ? "CPU time" : "Explored states", ratio, GROUP_NAMES[group]);
    return direction === 0 ? [] : [{ direction, reason }];
  });
  if (moved.length === 0) return null;
  const total = tally.effort.solved[metric].difference + tally.effort.unsolvable[metric].difference;
  const direction = moved.every((one) => one.direction === moved[0].direction) ? moved[0].direction : Math.sign(total);
  return ratioEvidence(
    direction,
    moved.filter((one) => one.direction === direction).map((one) => one.reason),
  );
}

/** All the evidence there is, weightiest first. The first decides. */
export function weigh(setting: Setting, figures: Figures, tally: Tally): Evidence[] {
  const flips = coverage(figures);
  const mended = wrongAnswers("base", tally);
  const evidence = [
    completeness(setting, figures),
    wrongAnswers("head", tally),
    // A mended answer excuses no lost puzzle, and one solver version has mended nothing.
    flips,
    setting.identical ? null : mended,
    setting.sameSearch ? null : lengths(figures),
    // Time comes before states, which only stand in for it: a costlier heuristic saves states and may still lose.
    timeDecides(setting) ? effort("time", figures, tally) : null,
    exploredDecides(setting) ? effort("explored", figures, tally) : null,
  ].filter((one) => one !== null);
  if (evidence.length > 0) return evidence;
  const reason = setting.identical
    ? "Both runs used one solver version with the same settings."
    : "No puzzle was lost or gained, and no ratio that may decide passed its threshold.";
  return [{ verdict: "same", reasons: [reason] }];
}
