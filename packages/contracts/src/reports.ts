import { z } from "zod";
import { Id, IdInput, PageQuery, text } from "./common.ts";
import { Measure } from "./kinds.ts";
import { Result } from "./result.ts";
import { Status } from "./result-fields.ts";
import { Run } from "./run.ts";

const DEFAULT_SCATTER_POINTS = 2000;
const MAX_SCATTER_POINTS = 10_000;

export const Ratio = z
  .object({ value: z.number(), low: z.number(), high: z.number(), count: z.number() })
  .describe("Head over base: a geometric mean, its 95% bootstrap interval, and the puzzles that it covers");
export type Ratio = z.infer<typeof Ratio>;

export const Verdict = z.enum(["better", "worse", "same", "mixed", "incomplete"]);
export type Verdict = z.infer<typeof Verdict>;

/** The lists of puzzles in a comparison, in the order of a report, each with its heading. */
export const CHANGE_LISTS = {
  contradictions: "Contradictions",
  lost: "Lost",
  gained: "Gained",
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

export const CompareQuery = z.object({
  base: IdInput.optional().describe("By default, the baseline that the head run's collection has pinned"),
  head: IdInput,
});
export type CompareQuery = z.output<typeof CompareQuery>;

const EffortRatios = z.object({ timeRatio: Ratio.nullable(), exploredRatio: Ratio.nullable() });
export type EffortRatios = z.infer<typeof EffortRatios>;

export const Comparison = z.object({
  common: z.number().describe("Distinct puzzles in both runs"),
  gained: z.number().describe("The base gave up, and the head has an answer"),
  lost: z.number().describe("The base has an answer, and the head gave up"),
  contradictions: z.number().describe("A checked solution refutes the other run's `unsolvable` or its optimum"),
  timeRatio: Ratio.nullable().describe("CPU time, over puzzles that both solved"),
  exploredRatio: Ratio.nullable().describe("Explored states, over puzzles that both solved"),
  verdict: Verdict,
  regression: z.boolean().describe("The verdict is worse, mixed or incomplete, so --fail-on-regression trips"),
  reasons: z.array(z.string()).describe("Sentences that say what decided the verdict"),
  notes: z.array(z.string()).describe("Sentences that say what did not, and what else to know"),
  noise: z.number().describe("Flips that chance explains, which are neither gained nor lost"),
  counts: z.record(ChangeList, z.number()).describe("The length of each list of /compare/puzzles"),
  lengths: z.array(z.object({ measure: Measure, shorter: z.number(), longer: z.number(), ratio: Ratio })),
  unsolvable: EffortRatios.describe("Over puzzles that both found unsolvable"),
  hard: EffortRatios.describe("Over puzzles that both answered and that took either thresholds.hardMs or more"),
  identical: z.boolean().describe("One solver version with the same settings"),
  likeMachines: z.boolean(),
  thresholds: z
    .object({ length: z.number(), explored: z.number(), time: z.number(), timeMs: z.number(), hardMs: z.number() })
    .describe("The factors that a whole interval must pass to decide, and the least change in total CPU time"),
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
  limit: Result.shape.limit,
  moves: z.number().nullable(),
  pushes: z.number().nullable(),
  steps: z.number().nullable(),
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
  outcome: z.enum(["both", "neither", "gained", "lost", "noise", "contradiction"]).describe("Which runs answered"),
});
export type ScatterPoint = z.infer<typeof ScatterPoint>;

export const Scatter = z.object({
  metric: ScatterQuery.shape.metric,
  total: z.number().describe("With more than fit, changed outcomes and outliers are kept and the rest is sampled"),
  points: z.array(ScatterPoint),
});
export type Scatter = z.infer<typeof Scatter>;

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
  cactus: z
    .array(z.object({ cpuMs: z.number(), count: z.number() }))
    .describe("How many puzzles were answered within each time, by the median of their repeats. No time is 0"),
});
export type RunTimes = z.infer<typeof RunTimes>;

/** A run with its scores. They are for one pass over its puzzles, so runs with different repeats compare. */
export const HistoryItem = Run.extend({
  solverVersion: z.string().nullable().describe("Its versions, joined by commas"),
  baseline: z.boolean(),
  puzzles: z.number().describe("A retry covers fewer than its collection has"),
  solved: z.number(),
  unsolvable: z.number(),
  par2Ms: z
    .number()
    .nullable()
    .describe("Mean CPU time, where no answer costs twice the time limit. Null unless the run has finished"),
  exploredPerPass: z.number(),
});
export type HistoryItem = z.infer<typeof HistoryItem>;

export const HistoryQuery = PageQuery.extend({
  solver: text(100).optional(),
  order: z.enum(["asc", "desc"]).default("asc").describe("asc is oldest first"),
});
export type HistoryQuery = z.output<typeof HistoryQuery>;
