// The report of an experiment over several commits.
export { withHistory } from "./commit-history.ts";
export { historyBlocks } from "./written-history.ts";
