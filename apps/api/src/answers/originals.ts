// The exports that read a collection's upload again: results with their puzzles' own text, and the files themselves with
// solutions written into them.
import { PuzzleFinder } from "@solveyard/answers";
import type { Collection, Result } from "@solveyard/contracts";
import type { Exported, ResultFormat } from "@solveyard/export";
import type { Spool } from "@solveyard/intake";
import { getCollection } from "@solveyard/store";
import { StoredPuzzles } from "@solveyard/store/answers";
import { betterResult } from "@solveyard/store/best";
import pLimit from "p-limit";
import type { Services } from "../services.ts";
import type { Files } from "./protocol.ts";
import { type AnswersThread, startThread } from "./thread.ts";
import { copyUpload, filesOf, spoolForUpload } from "./upload-copy.ts";

type Pages = AsyncIterable<Result[]>;

/** What an export is made from. */
export interface ExportSource {
  services: Services;
  collection: Collection;
  pages: Pages;
  /** Aborts when nobody waits for the export any more. */
  signal: AbortSignal;
}

/** A thread lasts as long as its client takes to download, so there is room for many. Further exports wait. */
const threads = pLimit(16);

/** Waits for a turn, and gives the function that ends it. */
function takeTurn(): Promise<() => void> {
  return new Promise((begin) => threads(() => new Promise<void>((end) => begin(end))));
}

async function* onThread<Item>(
  { services, collection, signal }: ExportSource,
  work: (jobs: AnswersThread["jobs"], files: Files) => AsyncIterable<Item>,
): AsyncIterable<Item> {
  const endTurn = await takeTurn();
  let spool: Spool | undefined;
  let thread: AnswersThread | undefined;
  try {
    signal.throwIfAborted();
    spool = spoolForUpload(services);
    thread = startThread(services, signal);
    yield* work(thread.jobs, filesOf(services, collection, await copyUpload(services, collection, spool), spool));
  } finally {
    endTurn();
    await thread?.end();
    spool?.remove();
  }
}

/** Adds the canonical text to the results that have no text yet. */
export async function withBodies(
  { services, collection }: ExportSource,
  results: Result[],
  texts: (string | null)[] = [],
): Promise<Exported[]> {
  const missing = results.filter(({ hash }, at) => hash !== null && !texts[at]).map(({ position }) => position);
  const puzzles =
    missing.length === 0 ? [] : await new StoredPuzzles(services.database, collection, true).at([...new Set(missing)]);
  const bodies = new Map(puzzles.map(({ position, body }) => [position, body]));
  if (missing.some((position) => !bodies.get(position))) await getCollection(services.database, Number(collection.id));
  return results.map((result, at) => ({ result, body: texts[at] ?? bodies.get(result.position) ?? null }));
}

/** Each result with its puzzle as it was uploaded, or else with what its file says of the puzzle, as the format needs. */
export function withUploadedTexts(source: ExportSource, { withPuzzle }: ResultFormat): AsyncIterable<Exported[]> {
  return onThread(source, async function* (jobs, files): AsyncIterable<Exported[]> {
    await jobs.openTexts(files, !withPuzzle);
    for await (const page of source.pages) {
      for (let left = page; left.length > 0; ) {
        const originals = await jobs.textsOf(left.map(({ position, hash }) => ({ position, hash })));
        const texts = withPuzzle ? originals.map((original) => original?.text ?? null) : [];
        const rows = await withBodies(source, left.slice(0, originals.length), texts);
        yield rows.map((row, at) => ({ ...row, original: originals[at] ?? undefined }));
        left = left.slice(originals.length);
      }
    }
  });
}

/** Reads results in input order, as far as it is asked to, and keeps the best of each position until that is taken. */
class ResultsByPosition {
  private readonly waiting = new Map<number, Result>();
  private readonly pages: AsyncIterator<Result[]>;
  private reached = 0;

  constructor(pages: Pages) {
    this.pages = pages[Symbol.asyncIterator]();
  }

  async take(position: number): Promise<Result | undefined> {
    while (this.reached <= position) await this.readPage();
    const result = this.waiting.get(position);
    this.waiting.delete(position);
    return result;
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
    const page = await this.pages.next();
    for (const result of page.done ? [] : page.value) {
      const other = this.waiting.get(result.position);
      this.waiting.set(result.position, other ? betterResult(other, result) : result);
      this.reached = result.position;
    }
    if (page.done) this.reached = Infinity;
  }
}

/** The uploaded files with the solutions written in. A puzzle that today's reader does not find in them follows at the end. */
export function mergedIntoUpload(source: ExportSource, format: ResultFormat): AsyncIterable<string | Uint8Array> {
  const finder = new PuzzleFinder(new StoredPuzzles(source.services.database, source.collection, false));
  const results = new ResultsByPosition(source.pages);
  return onThread(source, async function* (jobs, files): AsyncIterable<string | Uint8Array> {
    await jobs.openPassages(files, format.name);
    for (let entries = await jobs.nextPassages(); entries.length > 0; entries = await jobs.nextPassages()) {
      const found = await finder.find(entries.map(({ position, hash }) => ({ position, hash: hash ?? undefined })));
      const own: (Result | undefined)[] = [];
      for (const [at, puzzle] of found.entries()) {
        own.push(
          typeof puzzle !== "string" && puzzle.hash === entries[at].hash
            ? await results.take(puzzle.position)
            : undefined,
        );
      }
      yield jobs.printPassages(own);
    }
    for await (const page of results.rest()) yield format.print(await withBodies(source, page));
  });
}
