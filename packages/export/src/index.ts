// The one way in which results leave Solveyard, from `solve`, `improve` and the store alike.
export * from "./formats.ts";
export * from "./print.ts";
