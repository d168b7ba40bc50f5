// Comparisons, reports, suites and experiments.
export { getExperiment, listExperiments } from "../runs/experiments.ts";
export { examplesOf, getComparedCactus, getScatter, listComparedPuzzles } from "./compared-puzzles.ts";
export { Comparisons } from "./comparisons.ts";
export { getReport, keepSubjects } from "./experiment-report.ts";
export { getSuite, listHistory, scoreRun, suggestComparisons } from "./suites.ts";
export { Timings } from "./times.ts";
