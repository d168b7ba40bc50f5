// Turns Parquet into JSON Lines in the spool, a row group at a time. Line N is then row N.
import type { FileMetaData } from "hyparquet";
import type { Spool } from "../spool.ts";
import { parseJson } from "./json.ts";
import { isCells } from "./row.ts";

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

/** An index that pandas describes in the file's metadata, and stores in no column, because it counts in even steps. */
interface RangeIndex {
  name: string;
  start: number;
  step: number;
}

function rangeIndexes(metadata: FileMetaData): RangeIndex[] {
  const pandas = parseJson(metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "null");
  const indexes = isCells(pandas) && Array.isArray(pandas.index_columns) ? pandas.index_columns : [];
  const rows = Number(metadata.num_rows);
  // A tool that filters the rows may keep the metadata, which then counts other rows.
  return indexes.filter(
    (index) => index?.kind === "range" && index.name && Math.ceil((index.stop - index.start) / index.step) === rows,
  );
}

async function* jsonLines(path: string, spool: Spool): AsyncIterable<Uint8Array> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  spool.expect(leastBytes(metadata));
  const indexes = rangeIndexes(metadata);
  let rowEnd = 0;
  for (const group of metadata.row_groups) {
    const rowStart = rowEnd;
    rowEnd += Number(group.num_rows);
    const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
    for (const { name, start, step } of indexes) {
      for (const [at, row] of rows.entries()) if (!(name in row)) row[name] = start + (rowStart + at) * step;
    }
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
