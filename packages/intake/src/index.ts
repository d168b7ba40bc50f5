// Intake turns files, folders and archives into the entries of a collection.

export { kindNamed, type TextFile } from "./choose-kind.ts";
export { DuplicateFinder } from "./duplicates.ts";
export { type OpenCollection, openCollection, openTexts, type ReadEntry, type ReadOptions, shapeOf } from "./read.ts";
export { type Source, sourcesAt, unreadable } from "./sources.ts";
export { readChunks, Spool } from "./spool.ts";
export { tooManyFiles } from "./unpack.ts";
