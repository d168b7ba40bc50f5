// Tells whether what comes through a pipe can be answered row by row, without waiting for more than its first line.
import { isUtf8 } from "node:buffer";
import { PassThrough, type Readable } from "node:stream";
import { JsonRows } from "./json.ts";
import { isCells, type Row, type TableSchema } from "./row.ts";
import { streamedBatches } from "./stream.ts";

const NEWLINE = 0x0a;
const PIECE_BYTES = 64 * 1024;

/** JSON Lines are given in batches, each as soon as it has arrived. Anything else needs all its bytes to be read. */
export type Piped = { batches: AsyncIterable<Row[]> } | { bytes: AsyncIterable<Uint8Array> };

/** A program may write all its rows before it reads any reply. Both sides would wait for ever if nothing took them meanwhile. */
async function* readAhead(input: Readable, aheadBytes: number): AsyncGenerator<Buffer> {
  const ahead = new PassThrough({ writableHighWaterMark: aheadBytes, readableHighWaterMark: PIECE_BYTES });
  try {
    yield* input.on("error", (error) => ahead.destroy(error)).pipe(ahead);
  } finally {
    input.destroy();
  }
}

/** A line that holds a list or an object may be a whole table, unless it is a row. */
function opensJsonLines(line: Buffer, schema: TableSchema): boolean {
  const row = isUtf8(line) ? new JsonRows(schema).ofLine(new TextDecoder().decode(line), 1) : null;
  if (!row || "fault" in row || !isCells(row.value)) return false;
  return schema.isRow(row.value) || Object.values(row.value).every((cell) => cell === null || typeof cell !== "object");
}

export async function openPipe(input: Readable, schema: TableSchema, aheadBytes: number): Promise<Piped> {
  const rest = readAhead(input, aheadBytes);
  const head: Buffer[] = [];
  for (let length = 0; length <= schema.maxRowLength && !head.at(-1)?.includes(NEWLINE); ) {
    const next = await rest.next();
    if (next.done) break;
    head.push(next.value);
    length += next.value.length;
  }
  const opening = Buffer.concat(head);
  async function* bytes(): AsyncIterable<Uint8Array> {
    try {
      yield opening;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  const isLines = opensJsonLines(opening.subarray(0, opening.indexOf(NEWLINE) + 1), schema);
  return isLines ? { batches: streamedBatches(bytes(), schema) } : { bytes: bytes() };
}
