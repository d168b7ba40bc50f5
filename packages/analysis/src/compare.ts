import type { Comparison, EffortRatios } from "@solveyard/contracts";
import { classify } from "./changes.ts";
import { caveats } from "./notes.ts";
import type { Pairs } from "./pairs.ts";
import type { Setting } from "./setting.ts";
import { PUZZLES_PER_STEP, type Steps } from "./steps.ts";
import { Tally } from "./tally.ts";
import { THRESHOLDS } from "./thresholds.ts";
import { type Figures, weigh } from "./verdict.ts";

const FIXED_BYTES = 16 * 1024;
/** A run's table, and a share of the pairs. */
const BYTES_PER_POSITION = 40;

export type Summary = Omit<Comparison, "base" | "head">;

/** A finished comparison, with all that its lists and charts are drawn from. */
export interface Compared extends Pairs {
  /** For each pair, the lists that it is in. */
  changes: Uint32Array;
  summary: Summary;
}

function* figuresOf(tally: Tally): Steps<Figures> {
  const ratios: EffortRatios[] = [];
  for (const { time, explored } of [tally.effort.solved, tally.effort.unsolvable, tally.effort.hard]) {
    const timeRatio = time.ratio();
    yield;
    ratios.push({ timeRatio, exploredRatio: explored.ratio() });
    yield;
  }
  const lengths: Figures["lengths"] = [];
  for (const { meter, ...length } of tally.lengths) {
    const ratio = meter.ratio();
    if (ratio) lengths.push({ ...length, ratio });
    yield;
  }
  return { ...ratios[0], counts: tally.counts(), lengths, unsolvable: ratios[1], hard: ratios[2] };
}

function summarise(setting: Setting, figures: Figures, tally: Tally): Summary {
  const { timeRatio, exploredRatio, ...details } = figures;
  const { common, gained, lost, contradictions, noise } = figures.counts;
  const evidence = weigh(setting, figures, tally);
  const { verdict } = evidence[0];
  const agreeing = evidence.filter((one) => one.verdict === verdict);
  const outweighed = evidence.filter((one) => one.verdict !== verdict);
  const prefix = verdict === "incomplete" ? "So far" : "Outweighed";
  return {
    common,
    gained,
    lost,
    contradictions,
    timeRatio,
    exploredRatio,
    verdict,
    regression: verdict !== "better" && verdict !== "same",
    reasons: agreeing.flatMap((one) => one.reasons),
    notes: [
      ...outweighed.flatMap((one) => one.reasons.map((reason) => `${prefix} (${one.verdict}): ${reason}`)),
      ...caveats(setting, figures.counts, tally),
    ],
    noise,
    ...details,
    identical: setting.identical,
    likeMachines: setting.likeMachines,
    thresholds: THRESHOLDS,
  };
}

export function* compare(setting: Setting, pairs: Pairs): Steps<Compared> {
  const tally = new Tally();
  const changes = new Uint32Array(pairs.headPositions.length);
  for (let pair = 0; pair < changes.length; pair++) {
    const base = pairs.base.get(pairs.basePositions[pair]);
    const head = pairs.head.get(pairs.headPositions[pair]);
    changes[pair] = classify(setting, base, head);
    tally.add(changes[pair], base, head);
    if ((pair + 1) % PUZZLES_PER_STEP === 0) yield;
  }
  return { ...pairs, changes, summary: summarise(setting, yield* figuresOf(tally), tally) };
}

/** About how much memory a comparison holds, by the sizes of its two collections. */
export function comparisonBytes(baseSize: number, headSize: number): number {
  return FIXED_BYTES + (baseSize + headSize) * BYTES_PER_POSITION;
}
