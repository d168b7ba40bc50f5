// Reads a stored run into the table that analysis takes. Runs are read by position, the order in which their rows lie.
// Reading them by hash would visit a page for each row.
import {
  NO_ATTEMPT,
  type PuzzleScore,
  type RunFacts,
  RunTable,
  SampleTable,
  scoreOf,
  withoutResult,
  withSkippedMoves,
} from "@solveyard/analysis";
import { type Collection, type PositionRange, Result, type Run } from "@solveyard/contracts";
import type { Kind } from "@solveyard/solver";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { entriesOf, rangesBetween, rangesOf, resultsIn } from "../database/ranges.ts";
import { PositionRow, positionsOf } from "../runs/selection.ts";
import { drive } from "./pace.ts";

const US_PER_MS = 1000;

/** Which of a collection's entries are not distinct, valid puzzles. */
export interface Layout {
  size: number;
  invalid: Uint8Array;
  /** Links each position to the next with the same hash, or holds 0. Null where there are no duplicates. */
  nextCopy: Int32Array | null;
}

const OddEntry = z.object({ position: z.number(), original: z.number().nullable() });

const ScoredRow = z.object({
  position: z.number(),
  status: Result.shape.status,
  limit: Result.shape.limit,
  evidence: Result.shape.evidence,
  lengths: z.array(z.number().nullable()).nullable(),
  optimal: z.string().nullable(),
  explored: z.number().nullable(),
  cpuUs: z.number(),
  backstop: z.boolean(),
  skipped: z.number().nullable(),
});

/** The runs of a kind that this server lacks still compare, by the measures that the store has for it. */
export function kindOfRun(
  { registry, kinds }: Database,
  run: Pick<Run, "kind">,
): Pick<Kind, "measures" | "ruleOptions"> {
  return registry.find(run.kind) ?? { measures: kinds.orderOf(run.kind) };
}

/** An import's limits are placeholders, its errors are failed attempts, and it may have more answers to one puzzle than to another. */
export function factsOf(run: Run): RunFacts {
  const unknown = { seed: null, race: null, timeLimitMs: null, memoryLimitMb: null, stateLimit: null };
  return run.origin === "imported" ? { ...run, ...unknown, repeats: 1, incomplete: false } : run;
}

export async function loadLayout(database: Database, collection: Collection): Promise<Layout> {
  const size = collection.total;
  const invalid = new Uint8Array(size + 1);
  if (collection.invalid + collection.duplicates === 0) return { size, invalid, nextCopy: null };
  const nextCopy = new Int32Array(size + 1);
  const lastCopy = new Int32Array(size + 1);
  for (const [first, last] of rangesBetween(1, size)) {
    const odd = await database.bulk.rows(
      OddEntry,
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

async function coveredPositions(database: Database, run: Run, [first, last]: PositionRange): Promise<number[]> {
  if (run.selection === "all" || run.origin === "imported")
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const query = sql`${positionsOf(run)} AND position BETWEEN ${first} AND ${last}`;
  return (await database.bulk.rows(PositionRow, query)).map((row) => row.position);
}

/** Each position's results, by its offset in the range. */
async function scoresIn(database: Database, run: Run, [first, last]: PositionRange): Promise<PuzzleScore[][]> {
  const rows = await database.bulk.rows(
    ScoredRow,
    sql`SELECT position, status, limit_hit AS "limit", evidence, lengths, optimal, explored, cpu_us AS "cpuUs", backstop,
        ${run.origin === "imported" ? sql`(stats ->> 'skipped')::float8` : sql`NULL::float8`} AS skipped
      FROM results WHERE run_id = ${Number(run.id)} AND position BETWEEN ${first} AND ${last}`,
  );
  const { measures = [] } = kindOfRun(database, run);
  const places = measures.map((measure) => database.kinds.orderOf(run.kind).indexOf(measure));
  const scores: PuzzleScore[][] = new Array(last - first + 1);
  for (const { position, status, limit, evidence, lengths, optimal, explored, cpuUs, backstop, skipped } of rows) {
    // An imported answer that came with no time is stored with 0.
    const cpuMs = cpuUs === 0 && run.origin === "imported" ? null : cpuUs / US_PER_MS;
    const result = {
      status,
      limit,
      evidence,
      lengths: lengths ? places.map((at) => lengths[at] ?? null) : [],
      optimal,
      explored,
      cpuMs,
      backstop,
    };
    scores[position - first] ??= [];
    scores[position - first].push(withSkippedMoves(scoreOf(result, measures), skipped, measures));
  }
  return scores;
}

/** One score for each distinct, valid puzzle that the run covers, at the puzzle's first position. */
export async function loadRun(database: Database, run: Run, layout: Layout): Promise<RunTable> {
  const sampled = run.origin === "imported";
  const table = new (sampled ? SampleTable : RunTable)(layout.size, kindOfRun(database, run).measures?.length ?? 0);
  const missing = sampled ? NO_ATTEMPT : withoutResult(run.state === "cancelled" ? "cancelled" : "pending");
  const settled = layout.invalid.slice();
  for await (const range of rangesOf(database, [resultsIn(run)], [1, layout.size])) {
    (await scoresIn(database, run, range)).forEach((scores, offset) => {
      const position = range[0] + offset;
      if (!settled[position]) table.setResults(position, scores);
      settled[position] = 1;
    });
  }
  // An import answers for its whole collection.
  const covering: Run = sampled ? { ...run, selection: "all" } : run;
  for await (const range of rangesOf(database, [entriesOf(covering)], [1, layout.size])) {
    for (const position of await coveredPositions(database, covering, range))
      if (!settled[position]) table.setResults(position, [missing]);
  }
  if (layout.nextCopy) await drive(table.foldDuplicates(layout.nextCopy));
  return table;
}
