// Reads JSON Lines as they arrive, from a pipe or a server. `node:readline` will not do, because from Node 24 it also
// ends a line at U+2028, which JSON leaves as it is inside a string.
import { JsonRows } from "./json.ts";
import { MAX_SOLUTION_ROW_LENGTH, type Row, type TableSchema } from "./row.ts";

const ANY_ROWS: TableSchema = {
  columns: [],
  isHeader: () => false,
  isRow: () => true,
  maxRowLength: MAX_SOLUTION_ROW_LENGTH,
};

/** The lines of UTF-8 that each chunk ends. One that is longer than `maxLength` is cut somewhere past that length. */
async function* linesIn(bytes: AsyncIterable<Uint8Array>, maxLength: number): AsyncIterable<string[]> {
  const decoder = new TextDecoder();
  let partial = "";
  for await (const chunk of bytes) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = partial.length <= maxLength ? partial + lines[0] : partial;
    partial = lines.pop() ?? "";
    yield lines;
  }
  yield [partial + decoder.decode()];
}

/** The rows that have arrived together. Each is given as soon as its line has ended. */
export async function* streamedBatches(bytes: AsyncIterable<Uint8Array>, schema: TableSchema): AsyncIterable<Row[]> {
  const reader = new JsonRows(schema);
  let line = 0;
  for await (const lines of linesIn(bytes, schema.maxRowLength)) {
    const rows = lines.flatMap((json) => reader.ofLine(json, ++line) ?? []);
    if (rows.length > 0) yield rows;
  }
}

export async function* streamedRows(bytes: AsyncIterable<Uint8Array>, schema = ANY_ROWS): AsyncIterable<Row> {
  for await (const rows of streamedBatches(bytes, schema)) yield* rows;
}

/** The values in what Solveyard itself printed, where a line that cannot be read is an error. */
export async function* streamedValues<Value>(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Value> {
  for await (const row of streamedRows(bytes)) {
    if ("fault" in row) throw new Error(`line ${row.line} of the results cannot be read: ${row.fault}`);
    yield row.value as Value;
  }
}
