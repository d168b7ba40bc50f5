// Comparisons of two runs, and a run's times and history.
import { z } from "zod";
import { Collection } from "./collection.ts";
import { Id, IdInput, PageQuery, text } from "./common.ts";
import { Measure } from "./kinds.ts";
import { Result } from "./result.ts";
import { Status } from "./result-fields.ts";
import { Run } from "./run.ts";

const DEFAULT_SCATTER_POINTS = 2000;
const MAX_SCATTER_POINTS = 10_000;
const DEFAULT_SUGGESTIONS = 5;
const MAX_SUGGESTIONS = 20;

export const Ratio = z
  .object({ value: z.number(), low: z.number().nullable(), high: z.number().nullable(), count: z.number() })
  .describe(
    "Head over base: a geometric mean, its 95% interval, and the puzzles that it covers. One puzzle has no interval",
  );
export type Ratio = z.infer<typeof Ratio>;

export const PassAt = z
  .record(z.string(), z.number())
  .describe(
    "The unbiased chance that one of k attempts is valid, for k = 1, 2, 4 and so on, over the whole collection",
  );
export type PassAt = z.infer<typeof PassAt>;

export const ShareDifference = z
  .object({ value: z.number(), low: z.number(), high: z.number(), count: z.number(), p: z.number() })
  .describe("Head less base, in the share of valid attempts: the mean, its 95% interval, its puzzles and its p-value");
export type ShareDifference = z.infer<typeof ShareDifference>;

export const Verdict = z.enum(["better", "worse", "same", "mixed", "incomplete"]);
export type Verdict = z.infer<typeof Verdict>;

/** The lists of puzzles in a comparison, in the order of a report, each with its heading. */
export const CHANGE_LISTS = {
  contradictions: "Contradictions",
  lost: "Lost",
  gained: "Gained",
  unconfirmed: "Unconfirmed claims",
  noise: "Noise at a limit",
  holes: "Without a result",
  longer: "Longer solutions",
  shorter: "Shorter solutions",
  "more-explored": "More states explored",
  "fewer-explored": "Fewer states explored",
  slower: "Slower",
  faster: "Faster",
  incomparable: "Solved under other rules",
  "only-base": "Only in the base run",
  "only-head": "Only in the head run",
  regressions: "Regressions",
  common: "In both runs",
} as const;
export type ChangeList = keyof typeof CHANGE_LISTS;
export const ChangeList = z.enum(Object.keys(CHANGE_LISTS) as [ChangeList, ...ChangeList[]]);

export const Trust = z.object({
  trustClaims: z.stringbool().optional().describe("Count an `unsolvable` that nothing confirms as an answer"),
});
export type Trust = z.output<typeof Trust>;

/** One run, or the seeds of a report's row with commas between them. */
const SideInput = z
  .union([z.string(), z.number()], { error: "must be an id" })
  .transform((ids) => [...new Set(String(ids).split(","))].map((id) => IdInput.parse(id)));

export const CompareQuery = Trust.extend({
  base: SideInput.optional().describe("By default, the baseline of the head run's suite"),
  head: SideInput.describe("A run. Either side may be several that differ only in their seeds, as in 4,5,6"),
});
export type CompareQuery = z.output<typeof CompareQuery>;

const EffortRatios = z.object({ timeRatio: Ratio.nullable(), exploredRatio: Ratio.nullable() });
export type EffortRatios = z.infer<typeof EffortRatios>;

export const Comparison = z.object({
  common: z.number().describe("Distinct puzzles in both runs"),
  gained: z.number().describe("The base has no answer, and the head has one"),
  lost: z.number().describe("The base has an answer, and the head gave up, crashed or gave one that is not valid"),
  contradictions: z.number().describe("A checked solution refutes the other run's `unsolvable` or its optimum"),
  timeRatio: Ratio.nullable().describe("CPU time, over puzzles that both solved"),
  exploredRatio: Ratio.nullable().describe("Explored states, over puzzles that both solved"),
  verdict: Verdict,
  regression: z.boolean().describe("The verdict is worse, mixed or incomplete, so --fail-on-regression trips"),
  inconclusive: z
    .boolean()
    .describe("The verdict is `same`, on evidence too thin to tell. The reasons say what settles it"),
  comparable: z.boolean().describe("False if the runs share no puzzle, as runs of different kinds never do"),
  reasons: z.array(z.string()).describe("Sentences that say what decided the verdict"),
  notes: z.array(z.string()).describe("Sentences that say what did not, and what else to know"),
  noise: z.number().describe("Flips that chance explains, which are neither gained nor lost"),
  answered: z
    .object({ base: z.number(), head: z.number() })
    .describe("Distinct puzzles that this run answered, without claims that are refuted or unconfirmed"),
  unconfirmed: z
    .object({ base: z.number(), head: z.number() })
    .describe("Puzzles that this run alone claims to be unsolvable, which are neither gained nor lost"),
  trustClaims: z.boolean(),
  shares: ShareDifference.nullable().describe(
    "Where a side is samples. A puzzle is then gained or lost if its share of valid attempts rose or fell",
  ),
  passAt: z.object({ base: PassAt.nullable(), head: PassAt.nullable() }).describe("Null for a solver's run"),
  runIds: z
    .object({ base: z.array(Id), head: z.array(Id) })
    .describe("Each side's runs; `base` and `head` are the first"),
  signTest: z
    .object({ gained: z.number(), lost: z.number(), p: z.number() })
    .describe("The flips at the time limit that were tested together, and their two-sided p-value"),
  counts: z.record(ChangeList, z.number()).describe("The length of each list of /compare/puzzles"),
  lengths: z.array(z.object({ measure: z.string(), shorter: z.number(), longer: z.number(), ratio: Ratio })),
  unsolvable: EffortRatios.describe("Over puzzles that both found unsolvable"),
  hard: EffortRatios.describe("Over puzzles that both answered and that took either thresholds.hardMs or more"),
  likeMachines: z.boolean(),
  thresholds: z
    .object({ length: z.number(), explored: z.number(), time: z.number(), timeMs: z.number(), hardMs: z.number() })
    .describe("The factors that a ratio must pass to decide. `timeMs` is always 0"),
  base: Run,
  head: Run,
});
export type Comparison = z.infer<typeof Comparison>;

export const ComparisonQuery = CompareQuery.extend({ format: z.enum(["json", "markdown"]).default("json") });

/** One run's results for a puzzle, with repeats and duplicates reduced by their median. */
export const ComparedSide = z.object({
  collectionId: Id,
  position: z.number(),
  status: z.enum([...Status.options, "pending"]),
  backstop: z.boolean().describe("The wall clock ended it, so it was not measured"),
  limit: Result.shape.limit,
  evidence: Result.shape.evidence,
  optimal: Measure.nullable(),
  explored: z.number().nullable(),
  cpuMs: z.number().nullable(),
});
export type ComparedSide = z.infer<typeof ComparedSide>;

export const ComparedPuzzle = z.object({
  hash: z.string(),
  file: z.string(),
  index: z.number(),
  title: z.string().nullable(),
  changes: z.array(ChangeList).describe("Every list that it is in"),
  summary: z.string().describe("What changed, in words"),
  base: ComparedSide.nullable(),
  head: ComparedSide.nullable(),
});
export type ComparedPuzzle = z.infer<typeof ComparedPuzzle>;

export const ComparedPuzzleQuery = PageQuery.extend({
  ...CompareQuery.shape,
  list: ChangeList.default("regressions").describe("In input order; regressions come gravest kind first"),
});
export type ComparedPuzzleQuery = z.output<typeof ComparedPuzzleQuery>;

export const ScatterQuery = CompareQuery.extend({
  metric: z.enum(["time", "explored"]).default("time"),
  limit: z.coerce.number().int().min(1).max(MAX_SCATTER_POINTS).default(DEFAULT_SCATTER_POINTS),
});
export type ScatterQuery = z.output<typeof ScatterQuery>;

export const ScatterPoint = z.object({
  base: z.number().describe("Milliseconds or states. Never 0, so that it fits a log scale"),
  head: z.number(),
  basePosition: z.number(),
  headPosition: z.number(),
  title: z.string().describe("Its title, or else its file and index"),
  file: z.string(),
  baseGaveUp: z.boolean().describe("The base's amount is where it stopped, not what the puzzle takes"),
  headGaveUp: z.boolean(),
  outcome: z.enum(["both", "neither", "gained", "lost", "noise", "contradiction"]).describe("Which runs answered"),
});
export type ScatterPoint = z.infer<typeof ScatterPoint>;

export const Scatter = z.object({
  metric: ScatterQuery.shape.metric,
  total: z.number().describe("With more than fit, changed outcomes and outliers are kept and the rest is sampled"),
  points: z.array(ScatterPoint),
});
export type Scatter = z.infer<typeof Scatter>;

export const Cactus = z
  .array(z.object({ cpuMs: z.number(), count: z.number() }))
  .describe("How many puzzles were answered within each time, by the median of their repeats. No time is 0");

export const ComparedCactus = z.object({
  puzzles: z.number().describe("The distinct puzzles that both runs share. The curves count no others"),
  base: Cactus,
  head: Cactus,
});
export type ComparedCactus = z.infer<typeof ComparedCactus>;

export const RunTimes = z.object({
  histogram: z
    .array(
      z.object({
        fromMs: z.number(),
        toMs: z.number(),
        solved: z.number(),
        unsolvable: z.number(),
        gaveUp: z.number(),
      }),
    )
    .describe("Results by CPU time, in adjacent bins of equal width on a log scale"),
  cactus: Cactus,
});
export type RunTimes = z.infer<typeof RunTimes>;

/** A run with its scores. They are for one pass over its puzzles, so runs with different repeats compare. */
export const HistoryItem = Run.extend({
  solverVersion: z.string().nullable().describe("Its versions, joined by commas"),
  baseline: z.boolean(),
  puzzles: z.number().describe("A retry covers fewer than its collection has"),
  solved: z.number(),
  unsolvable: z.number().describe("Without those that are unconfirmed or wrong"),
  answered: z.number().describe("Solved or unsolvable"),
  unconfirmed: z.number().describe("Claims of unsolvable that no stored result confirms"),
  wrong: z.number().describe("Results of unsolvable for which a solution is known"),
  par2Ms: z
    .number()
    .nullable()
    .describe("Mean CPU time, where an unanswered puzzle costs twice the time limit. Null unless the run has finished"),
  exploredPerPass: z.number(),
});
export type HistoryItem = z.infer<typeof HistoryItem>;

export const HistoryQuery = PageQuery.extend({
  ...Trust.shape,
  solver: text(100).optional(),
  order: z.enum(["asc", "desc"]).default("asc").describe("asc is oldest first"),
});
export type HistoryQuery = z.output<typeof HistoryQuery>;

export const Suite = z.object({
  versions: z.array(Collection).describe("The collections with this one's name, kind and owner, the newest first"),
  baseline: Run.nullable().describe("The run that this collection has pinned, or else the latest version that has one"),
});
export type Suite = z.infer<typeof Suite>;

export const SuggestionQuery = z.object({
  collectionId: IdInput.optional().describe("Only this collection's suite"),
  limit: z.coerce.number().int().min(1).max(MAX_SUGGESTIONS).default(DEFAULT_SUGGESTIONS),
});

export const Suggestion = z.object({
  base: Run,
  head: Run.describe("The latest finished run over a whole collection; against a baseline, of its solver and options"),
  baseline: z.boolean().describe("The base is the suite's baseline. Otherwise it is the run before the head"),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const BaselineVerdict = Comparison.pick({
  verdict: true,
  regression: true,
  inconclusive: true,
  reasons: true,
  common: true,
  gained: true,
  lost: true,
  contradictions: true,
}).extend({ baseRunId: Id });
export type BaselineVerdict = z.infer<typeof BaselineVerdict>;

export const Regression = BaselineVerdict.extend({ base: Run, head: Run });
export type Regression = z.infer<typeof Regression>;
