// Comparisons, reports and history as pure functions. They take tables of results, from the store or from files.

export { type Compared, compareRuns, comparisonBytes } from "./compare/compare.ts";
export { comparedPuzzle, listPage, type PuzzleName, placeOf } from "./compare/lists.ts";
export type { RunFacts } from "./compare/matchup.ts";
export { scatter } from "./compare/scatter.ts";
export {
  type Examples,
  examplesFor,
  type Judged,
  puzzleName,
  writeComparison,
} from "./compare/written-comparison.ts";
export { REPORT_FORMATS } from "./report/formats.ts";
export { REPORT_PAGE_POLICY } from "./report/html.ts";
export { checkOneKind } from "./report/rank.ts";
export { type LoadedRun, rankRuns } from "./report/rank-runs.ts";
export { reportBlocks } from "./report/table.ts";
export { withHistory } from "./revisions/commit-history.ts";
export { compareFiles, type FileComparison, rankFiles } from "./runs/files.ts";
export { type Discounted, historyItem } from "./runs/history.ts";
export { differingSetting, type FileRun, FileRunBuilder } from "./runs/result-file.ts";
export { RunTable } from "./runs/run-table.ts";
export { NO_ATTEMPT, SampleTable, withSkippedMoves } from "./runs/samples.ts";
export { type PuzzleScore, scoreOf, withoutResult } from "./runs/score.ts";
export { poolSeeds } from "./runs/seeds.ts";
export { BUCKETS_PER_DECADE, cactus, comparedCactus, histogram, type TimeBucket } from "./runs/times.ts";
export { RatioMeter } from "./statistics/ratio.ts";
export type { Steps } from "./steps.ts";
export type { Block } from "./text/blocks.ts";
export { toMarkdown } from "./text/markdown.ts";
