// Takes an author's files to their best: solves what is unsolved, shortens what is solved, and writes the solutions back.
export { type ImproveOptions, improveCollection, improveFiles, type Report } from "./improve.ts";
export type { Server } from "./on-server.ts";
export type { Saved } from "./save.ts";
export type { Summary } from "./summary.ts";
