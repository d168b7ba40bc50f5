export * from "./compared-puzzles.ts";
export * from "./comparisons.ts";
export * from "./history.ts";
export * from "./times.ts";
