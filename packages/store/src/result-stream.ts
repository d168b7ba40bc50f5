import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal, type Result, type Run } from "@solveyard/contracts";
import type { Database } from "./database.ts";
import { toResult } from "./result-rows.ts";
import { keyOf, type SelectedRow, type Selection, selectResults } from "./results.ts";

/** Pages grow to this while their solutions are short, and stay near `PAGE_BYTES` when they are not. */
const MAX_PAGE_ROWS = 2000;
const FIRST_PAGE_ROWS = 200;
const PAGE_BYTES = 4 * 1024 * 1024;

/** A page is handed on in pieces, between which the next page's statements and other requests get their turn. */
const PIECE_ROWS = 200;

export interface ResultWithBody {
  result: Result;
  body: string | null;
}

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

function nextPageSize(page: SelectedRow[]): number {
  const bytes = page.reduce((total, row) => total + (row.solution?.length ?? 0) + (row.body?.length ?? 0), 1);
  return Math.min(MAX_PAGE_ROWS, Math.ceil((page.length * PAGE_BYTES) / bytes));
}

/** Every result of a run, whole and in input order, a few at a time. */
export async function* streamResults(
  database: Database,
  run: Run,
  wanted: Pick<Selection, "status" | "q" | "withBody">,
): AsyncIterable<ResultWithBody[]> {
  const fetchAfter = (page: SelectedRow[]): Promise<SelectedRow[]> => {
    const last = page.at(-1);
    const window = last ? { after: keyOf(last), limit: nextPageSize(page) } : { after: null, limit: FIRST_PAGE_ROWS };
    const fetching = selectResults(database, run, { sort: "position", order: "asc", ...wanted, ...window });
    // The next page is fetched while this one is sent. Its failure shows when it is awaited, if it ever is.
    fetching.catch(() => {});
    return fetching;
  };
  for (let page = await fetchAfter([]); page.length > 0; ) {
    const next = fetchAfter(page);
    let ready: ResultWithBody[] = [];
    for (const row of page) {
      const solution = row.long ? await getSolution(database, Number(run.id), row.position, row.repeat) : row.solution;
      ready.push({ result: toResult(row.long ? { ...row, solution, long: false } : row, run), body: row.body ?? null });
      if (!row.long && ready.length < PIECE_ROWS) continue;
      yield ready;
      ready = [];
      await nextTurn();
    }
    yield ready;
    page = await next;
  }
}
