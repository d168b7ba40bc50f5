// Runs are read by position, the order in which their rows lie. Reading them by hash would visit a page for each row.
import {
  type Measured,
  RunTable,
  reduceStandings,
  type Standing,
  standingOf,
  withoutResult,
} from "@solveyard/analysis";
import type { Collection, Run } from "@solveyard/contracts";
import { type Database, rows, sql } from "../database.ts";
import { lengthOf } from "../result-columns.ts";
import { drive, positionRanges } from "./pace.ts";

/** Which of a collection's entries are not distinct, valid puzzles. */
export interface Shape {
  size: number;
  invalid: Uint8Array;
  /** Links each position to the next with the same hash, or holds 0. Null where there are no duplicates. */
  nextCopy: Int32Array | null;
}

export async function loadShape(database: Database, collection: Collection): Promise<Shape> {
  const size = collection.total;
  const invalid = new Uint8Array(size + 1);
  if (collection.invalid + collection.duplicates === 0) return { size, invalid, nextCopy: null };
  const nextCopy = new Int32Array(size + 1);
  const lastCopy = new Int32Array(size + 1);
  for (const [first, last] of positionRanges(size)) {
    const odd = await rows<{ position: number; original: number | null }>(
      database.prisma,
      sql`SELECT position, duplicate_of AS original FROM entries
        WHERE collection_id = ${Number(collection.id)} AND position BETWEEN ${first} AND ${last}
          AND (hash IS NULL OR duplicate_of IS NOT NULL)
        ORDER BY position`,
    );
    for (const { position, original } of odd) {
      if (original === null) {
        invalid[position] = 1;
      } else {
        nextCopy[lastCopy[original] || original] = position;
        lastCopy[original] = position;
      }
    }
  }
  return { size, invalid, nextCopy };
}

/** The positions in a range that the run covers. */
async function covered(database: Database, run: Run, first: number, last: number): Promise<number[]> {
  if (run.selection === "all") return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const query = sql`SELECT position FROM run_entries WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last}`;
  return (await rows<{ position: number }>(database.prisma, query)).map((row) => row.position);
}

type Count = number | null;
type Row = [number, Measured["status"], Measured["limit"], Count, Count, Count, Measured["optimal"], Count, number];

/** Each position's results, by its offset in the range. */
async function resultsIn(database: Database, run: Run, first: number, last: number): Promise<Standing[][]> {
  // Arrays take a third of the text that objects would.
  const [{ json }] = await database.prisma.$queryRaw<[{ json: string | null }]>`
    SELECT json_agg(json_build_array(position, status, limit_hit, ${lengthOf(run.kind, "moves")}, ${lengthOf(run.kind, "pushes")}, ${lengthOf(run.kind, "steps")}, optimal, explored, cpu_us))::text AS json
    FROM results r WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last}`;
  const results: Standing[][] = new Array(last - first + 1);
  for (const row of JSON.parse(json ?? "[]") as Row[]) {
    const [position, status, limit, moves, pushes, steps, optimal, explored, cpuUs] = row;
    results[position - first] ??= [];
    results[position - first].push(
      standingOf({ status, limit, moves, pushes, steps, optimal, explored, cpuMs: cpuUs / 1000 }),
    );
  }
  return results;
}

/** One standing for each distinct, valid puzzle that the run covers, at the puzzle's first position. */
export async function loadRun(database: Database, run: Run, shape: Shape): Promise<RunTable> {
  const table = new RunTable(shape.size);
  const missing = withoutResult(run.state === "cancelled" ? "cancelled" : "pending");
  for (const [first, last] of positionRanges(shape.size, run.repeats)) {
    const positions = await covered(database, run, first, last);
    if (positions.length === 0) continue;
    const results = await resultsIn(database, run, first, last);
    for (const position of positions) {
      const own = results[position - first];
      if (!shape.invalid[position]) table.set(position, own ? reduceStandings(own) : missing);
    }
  }
  if (shape.nextCopy) await drive(table.foldDuplicates(shape.nextCopy));
  return table;
}
