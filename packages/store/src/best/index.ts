export * from "./best.ts";
export * from "./puzzle-results.ts";
