// Intake turns files, folders and archives into the entries of a collection.

export { type Checked, checkCollection } from "./check.ts";
export { kindNamed, type TextFile } from "./choose-kind.ts";
export { readChunks } from "./chunks.ts";
export { readText } from "./decode.ts";
export { DuplicateFinder } from "./duplicates.ts";
export { type Insertion, insertLines } from "./insert.ts";
export { type ItemHints, ItemReader } from "./item-reader.ts";
export { temporaryPrefix } from "./leftovers.ts";
export { LocalFiles, type ReadHints } from "./local-files.ts";
export {
  hashOf,
  nameOf,
  type OpenCollection,
  openCollection,
  openTexts,
  type ReadEntry,
  type ReadOptions,
  shapeOf,
} from "./read.ts";
export { reopenCollection } from "./reopen.ts";
export { type Source, sourcesAt, unreadable } from "./sources.ts";
export { Spool } from "./spool.ts";
export { tableOf } from "./table/index.ts";
export { literalIn } from "./table/literal.ts";
export { amountIn, countIn, isBlank } from "./table/numbers.ts";
export { type Cells, isCells, MAX_SOLUTION_ROW_LENGTH, type Row, type Table, type TableSchema } from "./table/row.ts";
export { tooManyFiles } from "./unpack.ts";
