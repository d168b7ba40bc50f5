// Turns Parquet into JSON Lines in the spool, a row group at a time. Line N is then row N.
import type { FileMetaData } from "hyparquet";
import type { Spool } from "../spool.ts";

const ROWS_TOGETHER = 1000;

function asJson(_name: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

/** A few bytes can stand for any number of rows, so the size is checked before they are unpacked. */
function leastBytes({ row_groups: groups }: FileMetaData): number {
  const columns = groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
  return columns.reduce((sum, column) => sum + Number(column.total_uncompressed_size) + Number(column.num_values), 0);
}

async function* jsonLines(path: string, spool: Spool): AsyncIterable<Uint8Array> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  spool.expect(leastBytes(metadata));
  let rowEnd = 0;
  for (const group of metadata.row_groups) {
    const rowStart = rowEnd;
    rowEnd += Number(group.num_rows);
    const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
    for (let from = 0; from < rows.length; from += ROWS_TOGETHER) {
      const lines = rows.slice(from, from + ROWS_TOGETHER).map((row) => `${JSON.stringify(row, asJson)}\n`);
      yield Buffer.from(lines.join(""));
    }
  }
}

/** Gives the path of the JSON Lines. */
export function unpackParquet(path: string, spool: Spool): Promise<string> {
  return spool.write(jsonLines(path, spool));
}
