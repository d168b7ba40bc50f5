// Best known results: one ranking of all the results for a puzzle's hash, over every collection.
export { BestResults } from "./collection.ts";
export { listPuzzleResults } from "./puzzle-results.ts";
export { rankRuns } from "./shortlist.ts";
export { bestSolutions, listBestNews, runsHoldingBest, unsolvedPositions } from "./uses.ts";
