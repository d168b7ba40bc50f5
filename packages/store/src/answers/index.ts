// Storing answers that were made elsewhere.

export { findRepeatedRuns } from "../runs/create-run.ts";
export { type AddResults, importRun, listUncounted, markCounted, markUncounted, type NewImport } from "./imports.ts";
export { StoredPuzzles } from "./puzzle-list.ts";
