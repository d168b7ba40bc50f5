// Comparisons, reports and history as pure functions. They take tables of results, from the store or from files.
export type { Block } from "./blocks.ts";
export { type Compared, compare, comparisonBytes } from "./compare.ts";
export { type Discounted, historyItem } from "./history.ts";
export { comparedPuzzle, listPage, type PuzzleName, placeOf } from "./lists.ts";
export { toMarkdown } from "./markdown.ts";
export { claimSameSearch, matchupOf, type RunFacts } from "./matchup.ts";
export { pairUp } from "./pairs.ts";
export { REPORT_FORMATS } from "./report/formats.ts";
export { REPORT_PAGE_POLICY } from "./report/html.ts";
export { outcomesOf, type RunOutcomes } from "./report/outcomes.ts";
export { checkOneKind, rank } from "./report/rank.ts";
export { reportBlocks } from "./report/table.ts";
export { differingSetting, type FileRun, FileRunBuilder, filePartners } from "./result-file.ts";
export { RunTable } from "./run-table.ts";
export { scatter } from "./scatter.ts";
export { type PuzzleScore, scoreOf, withoutResult } from "./score.ts";
export { finish, type Steps } from "./steps.ts";
export { BUCKETS_PER_DECADE, cactus, comparedCactus, histogram, type TimeBucket } from "./times.ts";
export {
  EXAMPLES_PER_LIST,
  type Examples,
  type Judged,
  listsToShow,
  puzzleName,
  writeComparison,
} from "./written-comparison.ts";
