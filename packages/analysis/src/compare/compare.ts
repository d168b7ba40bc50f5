// Compares two runs: surveys their shared puzzles, judges the flips together, sorts each puzzle into its lists, and
// weighs the whole into a verdict.
import type { Comparison, EffortRatios, Trust } from "@solveyard/contracts";
import type { RunTable } from "../runs/run-table.ts";
import type { Steps } from "../steps.ts";
import { classify, countLists } from "./changes.ts";
import { doubts } from "./doubts.ts";
import { FlipJudge } from "./flips.ts";
import { type KindRules, type Matchup, matchupOf, type RunFacts, type Side, sideName } from "./matchup.ts";
import { caveats } from "./notes.ts";
import { eachPair, type Pairs, pairUp } from "./pairs.ts";
import { isSampled, measureShares, sameShares } from "./shares.ts";
import { type EffortGroup, Survey } from "./survey.ts";
import { THRESHOLDS } from "./thresholds.ts";
import { type Findings, weigh } from "./verdict.ts";

const FIXED_BYTES = 16 * 1024;
/** A run's table, and a share of the pairs. */
const BYTES_PER_POSITION = 40;

export type Summary = Omit<Comparison, "base" | "head">;

/** A finished comparison, with all that its lists and charts are drawn from. */
export interface Compared extends Pairs {
  measures: readonly string[];
  /** For each pair, the lists that it is in. */
  changes: Uint32Array;
  summary: Summary;
}

type Conclusion = Pick<Summary, "verdict" | "inconclusive" | "reasons" | "notes">;

function noChange(findings: Findings): Conclusion {
  const { matchup, shares, counts } = findings;
  if (shares?.difference) {
    return {
      verdict: "same",
      notes: [],
      ...sameShares(matchup, shares, shares.difference, counts.gained + counts.lost),
    };
  }
  const both = `the ${sideName(matchup, "head")} and the ${sideName(matchup, "base")}`;
  const open = doubts(findings);
  const reason = `No puzzle was lost or gained between ${both}, and no ratio that may decide passed its threshold.`;
  const reasons = open.length > 0 ? [`The evidence is too thin to tell ${both} apart.`, ...open] : [reason];
  return { verdict: "same", inconclusive: open.length > 0, reasons, notes: [] };
}

function conclude(findings: Findings): Conclusion {
  const evidence = weigh(findings);
  if (evidence.length === 0) return noChange(findings);
  const { verdict } = evidence[0];
  const prefix = verdict === "incomplete" ? "So far" : "Outweighed";
  return {
    verdict,
    inconclusive: false,
    reasons: evidence.flatMap((one) => (one.verdict === verdict ? one.reasons : [])),
    notes: evidence.flatMap((one) =>
      one.verdict === verdict ? [] : one.reasons.map((reason) => `${prefix} (${one.verdict}): ${reason}`),
    ),
  };
}

function summarise(findings: Findings): Summary {
  const { matchup, survey, counts, signTest, shares } = findings;
  const { common, gained, lost, contradictions, noise } = counts;
  const { verdict, inconclusive, reasons, notes } = conclude(findings);
  const ratios = (group: EffortGroup): EffortRatios => ({
    timeRatio: survey.effort[group].time.ratio(),
    exploredRatio: survey.effort[group].explored.ratio(),
  });
  return {
    common,
    gained,
    lost,
    contradictions,
    ...ratios("solved"),
    verdict,
    regression: verdict !== "better" && verdict !== "same",
    inconclusive,
    comparable: common > 0,
    reasons,
    notes: [...notes, ...caveats(findings)],
    noise,
    answered: { ...survey.answered, ...shares?.answered },
    shares: shares?.difference ?? null,
    passAt: shares?.passAt ?? { base: null, head: null },
    runIds: { base: [matchup.base.id], head: [matchup.head.id] },
    unconfirmed: survey.unconfirmed,
    trustClaims: matchup.trustClaims === true,
    signTest,
    counts,
    lengths: survey.lengths.flatMap(({ meter, ...changed }, index) => {
      const ratio = meter.ratio();
      return ratio ? { measure: matchup.measures[index], ...changed, ratio } : [];
    }),
    unsolvable: ratios("unsolvable"),
    hard: ratios("hard"),
    likeMachines: matchup.likeMachines,
    thresholds: THRESHOLDS,
  };
}

export function* compare(matchup: Matchup, pairs: Pairs): Steps<Compared> {
  const survey = new Survey(matchup);
  yield* eachPair(pairs, (base, head, pair) => {
    if (base && head) survey.add(base, head, pair);
    else if (base) survey.addAlone("base", base);
    else if (head) survey.addAlone("head", head);
  });
  const flips = yield* FlipJudge.of(matchup, survey, pairs);
  const shares = isSampled(pairs) ? yield* measureShares(matchup, pairs) : null;
  const changes = new Uint32Array(pairs.headPositions.length);
  yield* eachPair(pairs, (base, head, pair) => {
    changes[pair] = classify(matchup, flips, base, head);
  });
  const summary = summarise({ matchup, survey, shares, counts: countLists(changes), signTest: flips.signTest });
  return { ...pairs, measures: matchup.measures, changes, summary };
}

/** Stored runs and files are both compared here. For each position of the head, `partners` has that of the base. */
export function compareRuns(
  kind: KindRules,
  { base, head }: Record<Side, { run: RunFacts; table: RunTable }>,
  partners: Int32Array | null,
  trust: Trust,
): Steps<Compared> {
  return compare(matchupOf(kind, base.run, head.run, trust), pairUp(base.table, head.table, partners));
}

/** About how much memory a comparison holds, by the sizes of its two collections. */
export function comparisonBytes(baseSize: number, headSize: number): number {
  return FIXED_BYTES + (baseSize + headSize) * BYTES_PER_POSITION;
}
