// Analyses, generates and shrinks puzzles on this machine. The commands and the library all work through this.

export { type Analysis, type AnalyzeRequest, analyzeCollection } from "./analyze.ts";
export { type Generated, generatePuzzles, MOST_PUZZLES } from "./generate.ts";
export { type Shrunk, shrinkPuzzle } from "./shrink.ts";
export { type LabelledState, statesOfCollection } from "./states.ts";
