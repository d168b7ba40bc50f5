// Makes one file of results, in any format and wherever they come from.
import type { Exported, ResultFormat } from "./formats.ts";

export type Piece = string | Uint8Array;

/**
 * Gives a piece of the file for each batch of rows, and one at the end. Nothing comes before the first batch, so a failure
 * to get that leaves no output. `isWhole` says that the rows are every entry of their files, once and in order. Only then
 * can the files' own lines be given back.
 */
export async function* printResults(
  format: ResultFormat,
  batches: AsyncIterable<Exported[]> | Iterable<Exported[]>,
  isWhole = true,
): AsyncGenerator<Piece> {
  const alone = (row: Exported): Exported => ({ ...row, original: row.original && { ...row.original, passage: null } });
  let header = format.header ?? "";
  for await (const rows of batches) {
    const piece = await format.print(isWhole || !format.keepsOriginal ? rows : rows.map(alone));
    yield typeof piece === "string" ? header + piece : piece;
    header = "";
  }
  yield (await format.finish?.()) ?? header;
}
