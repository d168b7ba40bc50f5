// Streams all of a run's results for an export. The stream is whole, or it ends with an error.
import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal, type Result, ResultChoice, type Run } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { familyOf } from "../runs/family.ts";
import { findKeys, type ResultKey, type SortKey } from "./result-keys.ts";
import { type FoundResult, isInputOrder, readByKeys, readInInputOrder, toListedResult } from "./results.ts";

/**
 * Pages grow to this while their solutions are short, and stay near `PAGE_BYTES` when they are not. Each costs a transaction,
 * but a larger page would take too much memory where long solutions follow short ones.
 */
const MAX_PAGE_ROWS = 1000;
const FIRST_PAGE_ROWS = 200;
const PAGE_BYTES = 4 * 1024 * 1024;

/** A page is handed on in pieces, between which the next page's statements and other requests get their turn. */
const PIECE_ROWS = 200;

/** Finding the next keys of a sorted export reads the whole run, so it takes many at once. */
const KEYS_PER_SEARCH = 100_000;

type PageReader = (after: SortKey | null, limit: number) => Promise<FoundResult[]>;

export async function getSolution(
  database: Database,
  runId: number,
  position: number,
  repeat: number,
): Promise<string> {
  const found = await database.prisma.result.findFirst({
    where: { runId, position, repeat },
    select: { solution: true },
  });
  if (typeof found?.solution !== "string") throw new Refusal("not-found", "this result has no solution");
  return found.solution;
}

function nextPageSize(page: FoundResult[]): number {
  const bytes = page.reduce((total, { row }) => total + (row.solution?.length ?? 0), 1);
  return Math.min(MAX_PAGE_ROWS, Math.ceil((page.length * PAGE_BYTES) / bytes));
}

function pageReader(database: Database, run: Run, choice: ResultChoice): PageReader {
  if (isInputOrder(choice)) return (after, limit) => readInInputOrder(database, run, after, limit);
  let keys: ResultKey[] = [];
  return async (after, limit) => {
    if (keys.length === 0) keys = await findKeys(database, run, choice, after, KEYS_PER_SEARCH);
    return readByKeys(database, keys.splice(0, limit));
  };
}

/** The purge removes rows only of runs that are marked `deleted`, and that mark stays. Without it, no row was missed. */
async function checkNotPurged(database: Database, runs: readonly Run[]): Promise<void> {
  const where = { id: { in: runs.map(({ id }) => Number(id)) }, state: { not: "deleted" } };
  if ((await database.prisma.run.count({ where })) === runs.length) return;
  throw new Refusal("not-found", "the run was deleted while it was being exported, so the export is not whole");
}

/** Every chosen result of a run with its whole solution, a few at a time. By default that is all, in input order. */
export async function* streamResults(
  database: Database,
  run: Run,
  wanted: Partial<ResultChoice>,
): AsyncIterable<Result[]> {
  const choice = { ...ResultChoice.parse({}), ...wanted };
  const sources = choice.joined ? (await familyOf(database, run)).runs : [run];
  const read = pageReader(database, run, choice);
  for (let page = await read(null, FIRST_PAGE_ROWS); page.length > 0; ) {
    // The next page is fetched while this one is sent. Its failure shows when it is awaited, if it ever is.
    const next = read(page[page.length - 1].key, nextPageSize(page));
    next.catch(() => {});
    let ready: Result[] = [];
    for (const found of page) {
      const { row } = found;
      const { long } = row;
      if (long) row.solution = await getSolution(database, Number(found.run.id), row.position, row.repeat);
      row.long = false;
      ready.push(toListedResult(database, found, choice.joined));
      if (!long && ready.length < PIECE_ROWS) continue;
      yield ready;
      ready = [];
      await nextTurn();
    }
    yield ready;
    page = await next;
  }
  await checkNotPurged(database, sources);
}
