// The format of a backup file, and the reading of one.
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import { z } from "zod";

/*
 * A backup is gzipped JSON Lines: a header, batches of rows, and an end that counts them. A row is Postgres's own text
 * for a record, so no value passes through a JavaScript number. Its columns are those that the header's migrations
 * make, which is how a later release reads it: it applies those, loads the rows, and applies the rest.
 */
export const FORMAT = "solveyard-backup";
export const FORMAT_VERSION = 1;

const NEWLINE = 10;
const LONGEST_HEADER = 1024 * 1024;
/** A little under the longest string that V8 can make. */
const LONGEST_LINE = 500 * 1024 * 1024;

const Mark = z.object({ format: z.literal(FORMAT), version: z.number() });

const Header = Mark.extend({ release: z.string(), createdAt: z.string(), migrations: z.array(z.string()).min(1) });
export type Header = z.infer<typeof Header>;

const Batch = z.object({ table: z.string(), rows: z.array(z.string()) });
export type Batch = z.infer<typeof Batch>;

const End = z.object({
  counts: z.record(z.string(), z.number()),
  /** The last id that each sequence gave, which may be one that was deleted since. */
  sequences: z.record(z.string(), z.string().regex(/^\d+$/)),
});
export type End = z.infer<typeof End>;

const BodyLine = z.union([Batch, End]);

export interface Backup {
  header: Header;
  /** Ends only once the file's checksum has passed. */
  body: AsyncIterable<Batch | End>;
}

export function damaged(cause: string): Refusal {
  return new Refusal("invalid", `the backup is damaged: ${cause}`);
}

export function cutShort(): Refusal {
  return new Refusal("invalid", "the backup is cut short: copy it again, or make a new one");
}

function foreign(): Refusal {
  return new Refusal("invalid", "this is not a Solveyard backup: give a file that `solveyard backup` wrote");
}

async function* inflate(input: Readable): AsyncGenerator<Buffer> {
  const gunzip = createGunzip();
  input.on("error", (error) => gunzip.destroy(error));
  let started = false;
  try {
    for await (const chunk of input.pipe(gunzip)) {
      started = true;
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw new Refusal("invalid", `cannot read the backup: ${message}`);
    if (code === "Z_BUF_ERROR") throw cutShort();
    throw started ? damaged(message) : foreign();
  } finally {
    input.destroy();
  }
}

/** Each line's JSON value, or undefined for a line that has none. */
async function* values(input: Readable): AsyncGenerator<unknown> {
  let pieces: Buffer[] = [];
  let held = 0;
  let longest = LONGEST_HEADER;
  for await (let chunk of inflate(input)) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield parse(Buffer.concat([...pieces, chunk.subarray(0, end)]).toString());
      chunk = chunk.subarray(end + 1);
      pieces = [];
      held = 0;
      longest = LONGEST_LINE;
    }
    pieces.push(chunk);
    held += chunk.length;
    if (held > longest) return yield undefined;
  }
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

async function* body(lines: AsyncIterable<unknown>): AsyncGenerator<Batch | End> {
  let number = 1;
  for await (const value of lines) {
    number++;
    const line = BodyLine.safeParse(value);
    if (!line.success) throw damaged(`line ${number} cannot be read`);
    yield line.data;
  }
}

/** Reads as far as the header, so that a foreign file is refused before any store is touched. */
export async function openBackup(input: Readable): Promise<Backup> {
  const lines = values(input);
  const first = (await lines.next()).value;
  const mark = Mark.safeParse(first);
  const header = Header.safeParse(first);
  if (header.success && header.data.version <= FORMAT_VERSION) return { header: header.data, body: body(lines) };
  await lines.return(undefined);
  if (!mark.success) throw foreign();
  if (mark.data.version <= FORMAT_VERSION) throw damaged("its header cannot be read");
  throw new Refusal("invalid", `the backup has format ${mark.data.version}, from a newer Solveyard: upgrade this one`);
}
