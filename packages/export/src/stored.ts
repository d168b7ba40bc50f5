// Exports results from the store: a run's, a joined family's or the best known. The store keeps neither the puzzles as they
// were written nor the lines around them, so a format that needs those reads the collection's upload again. Readers improve
// between releases, so entries are matched by their hash and not by position alone.
import { Readable } from "node:stream";
import { PuzzleFinder, type PuzzleList } from "@solveyard/answers";
import type { ReadEntry } from "@solveyard/intake";
import { bestResult, type Finding, type Kind, type OriginalEntry } from "@solveyard/solver";
import type { Exported, Outcome, ResultFormat } from "./formats.ts";
import { type Piece, printResults } from "./print.ts";
import { UploadedTexts } from "./uploaded-texts.ts";

/** A batch ends at this many entries, or at this many characters. */
export const BATCH_ENTRIES = 1000;
export const BATCH_LENGTH = 2_000_000;

/** A whole result, or the part of it that the format asks for. */
type Result = Outcome & Finding;

/** What an export needs of the store. */
export interface StoredResults extends PuzzleList {
  /** The next few results, or null after the last. */
  nextResults(): Promise<Result[] | null>;
  /** The canonical texts of valid puzzles, by position. */
  bodiesAt(positions: number[]): Promise<Map<number, string | null>>;
}

/** A collection's upload, read again with the format's `reading`. */
export interface Upload {
  kind: Kind;
  entries: Iterable<ReadEntry>;
  /** Where the export may write. */
  folder: string;
  /** The results are in input order and no filter has thinned them, so they can go into the uploaded files. */
  isWhole: boolean;
}

async function* pagesOf(stored: StoredResults): AsyncIterable<Result[]> {
  for (let page = await stored.nextResults(); page; page = await stored.nextResults()) yield page;
}

/** The store works on the next page while the caller reads the upload and prints. */
function pagesAhead(stored: StoredResults): AsyncIterable<Result[]> {
  return Readable.from(pagesOf(stored), { highWaterMark: 1 });
}

/** Reads results in input order, as far as it is asked to, and keeps the best of each position until that is taken. */
class ResultsByPosition {
  private readonly waiting = new Map<number, Result>();
  private reached = 0;

  constructor(
    private readonly pages: AsyncIterator<Result[]>,
    private readonly kind: Kind,
  ) {}

  /** Nothing, unless the position has a result for the puzzle with this hash. */
  async take(position: number, hash: string | null): Promise<Result | undefined> {
    while (this.reached <= position) await this.readPage();
    const result = this.waiting.get(position);
    return result?.hash === hash && this.waiting.delete(position) ? result : undefined;
  }

  /** What has not been taken, a few at a time. */
  async *rest(): AsyncIterable<Result[]> {
    while (this.waiting.size > 0 || this.reached < Infinity) {
      if (this.reached < Infinity) await this.readPage();
      const whole = [...this.waiting.values()].filter(({ position }) => position < this.reached);
      for (const { position } of whole) this.waiting.delete(position);
      yield whole;
    }
  }

  private async readPage(): Promise<void> {
    const page: Result[] | undefined = (await this.pages.next()).value;
    for (const result of page ?? []) {
      const other = this.waiting.get(result.position);
      this.waiting.set(
        result.position,
        other ? (bestResult([other, result], this.kind.measures ?? []) ?? other) : result,
      );
      this.reached = result.position;
    }
    if (!page) this.reached = Infinity;
  }
}

function* inBatches<Item>(items: Iterable<Item>, lengthOf: (item: Item) => number): Iterable<Item[]> {
  let [batch, length]: [Item[], number] = [[], 0];
  for (const item of items) {
    length += lengthOf(item);
    if (batch.push(item) < BATCH_ENTRIES && length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  yield batch;
}

/** Adds the canonical text to the rows that need it. */
async function withBodies(format: ResultFormat, stored: StoredResults, rows: Exported[]): Promise<Exported[]> {
  if (!format.needsBody) return rows;
  const lacking = rows.filter(({ result, original }) => result.hash && !(format.withPuzzle && original?.text));
  if (lacking.length === 0) return rows;
  const bodies = await stored.bodiesAt([...new Set(lacking.map(({ result }) => result.position))]);
  for (const row of lacking) row.body = bodies.get(row.result.position) ?? null;
  return rows;
}

/** The results in their own order, each with what its file says of its puzzle if there is an upload. */
async function* byResult(format: ResultFormat, stored: StoredResults, upload?: Upload): AsyncIterable<Exported[]> {
  const texts = upload && new UploadedTexts(upload.entries[Symbol.iterator](), upload.folder);
  function* rowsOf(results: Result[]): Iterable<Exported> {
    for (const result of results) yield { result, body: null, original: texts?.of(result) };
  }
  try {
    for await (const page of upload ? pagesAhead(stored) : pagesOf(stored)) {
      for (const rows of inBatches(rowsOf(page), ({ original }) => original?.text?.length ?? 0)) {
        yield withBodies(format, stored, rows);
      }
    }
  } finally {
    texts?.close();
  }
}

/** The upload's entries, each with its best result. A puzzle that today's reader does not find there follows at the end. */
async function* byEntry(format: ResultFormat, stored: StoredResults, upload: Upload): AsyncIterable<Exported[]> {
  const results = new ResultsByPosition(pagesAhead(stored)[Symbol.asyncIterator](), upload.kind);
  const finder = new PuzzleFinder(stored);
  for (const entries of inBatches(upload.entries, ({ passage }) => passage?.head.length ?? 0)) {
    const own = new Map<OriginalEntry, Result | undefined>();
    for (const entry of entries) own.set(entry, await results.take(entry.position, entry.hash));
    // An entry with no result at its own position may have been stored at another.
    const others = entries.filter((entry) => !own.get(entry));
    const found = await finder.find(others.map(({ position, hash }) => ({ position, hash: hash ?? undefined })));
    for (const [at, puzzle] of found.entries()) {
      if (typeof puzzle !== "string") own.set(others[at], await results.take(puzzle.position, others[at].hash));
    }
    // An entry of a file that has no lines to keep is printed only for its result.
    const printed = entries.filter((entry) => own.get(entry) || entry.passage);
    yield printed.map((original) => {
      const result = own.get(original) ?? { ...original, status: "cancelled" as const, solver: "", solution: null };
      return { result, body: original.body, puzzle: original.puzzle, original };
    });
  }
  for await (const page of results.rest()) {
    yield withBodies(
      format,
      stored,
      page.map((result) => ({ result, body: null })),
    );
  }
}

/** `upload` is for a format that has a `reading`. Reading takes seconds, so a server then calls this on a thread. */
export function exportStored(format: ResultFormat, stored: StoredResults, upload?: Upload): AsyncGenerator<Piece> {
  const keepsFiles = upload?.isWhole && format.keepsOriginal;
  return printResults(format, keepsFiles ? byEntry(format, stored, upload) : byResult(format, stored, upload));
}
