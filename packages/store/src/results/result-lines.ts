// Has Postgres print a whole run as JSON Lines, which is what most exports ask for. Reading each result into an object only
// to print it again costs several times as much. The lines are the same as that way's, byte for byte.
import { MEASURES, RESULT_FIELDS, Result, type Run } from "@solveyard/contracts";
import { z } from "zod";
import { join, raw, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { lengthOf, resultsOf, storedValue } from "./result-columns.ts";
import { checkNotPurged } from "./result-stream.ts";
import { resultsAfter, withEntries } from "./results.ts";

/** A page has at most this many results, and fewer if their solutions would take more than `PAGE_BYTES`. */
const PAGE_ROWS = 2000;
const PAGE_BYTES = 4 * 1024 * 1024;

/** While one page is sent, Postgres works on this many more. */
const PAGES_AHEAD = 2;

/** A result's position and repeat. */
const Key = z.tuple([z.number(), z.number()]);
type Key = z.infer<typeof Key>;

function number(value: string): Sql {
  return raw(`coalesce((${value})::text, 'null')`);
}

function text(value: string): Sql {
  return raw(`coalesce(to_json(${value}), 'null')`);
}

/** The JSON of each field that comes from an entry `e` or a row of results `r`. */
function storedFields(run: Run): Record<string, Sql> {
  const data = Object.entries(RESULT_FIELDS).map(([name, field]) => {
    const print = field.type === "text" ? text : number;
    return [name, print(storedValue(field))];
  });
  return {
    ...Object.fromEntries(data),
    ...Object.fromEntries(MEASURES.map((measure) => [measure, number(lengthOf(run.kind, measure).text)])),
    file: text("e.file"),
    index: sql`e.index`,
    position: sql`r.position`,
    title: text("e.title"),
    hash: text("e.hash"),
    warnings: sql`CASE WHEN r.warning IS NULL THEN coalesce(e.warnings, '[]')
      ELSE to_json(ARRAY(SELECT json_array_elements_text(e.warnings)) || r.warning) END`,
    repeat: sql`r.repeat`,
    seed: sql`coalesce(r.seed, ${run.seed})`,
  };
}

/** One line. The fields that are not stored with a result are the run's, and are printed once, here. */
function lineOf(run: Run): Sql {
  const stored = storedFields(run);
  const parts: Sql[] = [];
  let fixed = "";
  for (const [at, name] of Result.omit({ solutionUrl: true }).keyof().options.entries()) {
    fixed += `${at === 0 ? "{" : ","}"${name}":`;
    if (!(name in stored)) {
      fixed += JSON.stringify(run[name as keyof Run]);
      continue;
    }
    parts.push(sql`${fixed}::text`, stored[name]);
    fixed = "";
  }
  return sql`concat(${join(parts)}, ${`${fixed}}\n`}::text)`;
}

/** Cuts the results into pages, each given by the key before its first result and the key of its last. */
async function* pagesOf(database: Database, run: Run): AsyncIterable<[after: Key, last: Key]> {
  for (let after: Key = [0, 0], rows = PAGE_ROWS; ; ) {
    const [{ last, bytes }]: { last: Key | null; bytes: number }[] = await database.rowsInIndexOrder(
      z.object({ last: Key.nullable(), bytes: z.number() }),
      sql`SELECT max(ARRAY[position, repeat]) AS last, coalesce(sum(octet_length(solution)), 0) AS bytes
        FROM (${resultsAfter(run, { position: after[0], repeat: after[1] }, rows)}) r`,
    );
    if (last === null) return;
    if (bytes > PAGE_BYTES && rows > 1) {
      rows = Math.ceil(rows / 4);
      continue;
    }
    yield [after, last];
    [after, rows] = [last, Math.min(2 * rows, PAGE_ROWS)];
  }
}

async function printPage(database: Database, run: Run, after: Key, last: Key): Promise<string> {
  const results = sql`SELECT * FROM (${resultsOf(run)}) r WHERE position BETWEEN ${after[0]} AND ${last[0]}
    AND (position, repeat) > (${join(after)}) AND (position, repeat) <= (${join(last)}) ORDER BY position, repeat`;
  // The aggregate takes the results in the order in which the subquery gives them, as each looks up its own entry.
  const [{ lines }] = await database.bulk.rows(
    z.object({ lines: z.string() }),
    withEntries(run, results, sql`coalesce(string_agg(${lineOf(run)}, ''), '') AS lines`),
  );
  return lines;
}

/** Every result of a run in input order, many lines at a time. The stream is whole, or it ends with an error. */
export async function* streamResultLines(database: Database, run: Run): AsyncIterable<string> {
  const printing: Promise<string>[] = [];
  for await (const [after, last] of pagesOf(database, run)) {
    const lines = printPage(database, run, after, last);
    // A failure shows when the page is awaited, if it ever is.
    lines.catch(() => {});
    if (printing.push(lines) > PAGES_AHEAD) yield* printing.splice(0, 1);
  }
  yield* printing;
  await checkNotPurged(database, [run]);
}
