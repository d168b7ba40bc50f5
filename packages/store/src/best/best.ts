import {
  type BestChoice,
  type BestQuery,
  type BestResult,
  BUILT_IN_QUEUE,
  type Collection,
  MEASURES,
  type Page,
  RUN_DEFAULTS,
  type RunSettings,
} from "@solveyard/contracts";
import { getCollection } from "../collections.ts";
import { type Database, empty, raw, rows, type Sql, sql } from "../database.ts";
import { IntKey, readCursor, toCursor, toPage } from "../paging.ts";
import { ROWS_PER_STATEMENT } from "../reports/pace.ts";
import { lengthOf, measuresOf, type ResultRow, resultColumns, toResult } from "../result-columns.ts";
import { getSolution } from "../result-stream.ts";
import { settingsOf, VISIBLE_RUN } from "../runs.ts";

/** A filtered page ends early, with a cursor, after this many statements. */
const STATEMENTS_PER_PAGE = 100;
const EXPORTED_PER_STATEMENT = 500;

interface Candidate extends RunSettings {
  id: number;
  solver: string;
  queue: string;
  repeats: number;
}

interface BestRow extends Omit<ResultRow, "repeat"> {
  repeat: number | null;
  runId: number | null;
  entryMessage: string | null;
  /** The measure in which some run proved this very length minimal. */
  provenOptimal: ResultRow["optimal"];
  body?: string | null;
}

/** Picks each puzzle's best result among all the runs of a collection. */
export class BestResults {
  private constructor(
    private readonly database: Database,
    readonly collection: Collection,
    private readonly choice: BestChoice,
    private readonly runs: Map<number, Candidate>,
  ) {}

  static async open(database: Database, collectionId: number, choice: BestChoice): Promise<BestResults> {
    const collection = await getCollection(database, collectionId);
    const runs = await database.prisma.run.findMany({
      where: { collectionId, ...VISIBLE_RUN },
    });
    return new BestResults(
      database,
      collection,
      choice,
      new Map(runs.map((run) => [run.id, { ...run, ...settingsOf(run) }])),
    );
  }

  /** As many positions as one statement may weigh the results of. */
  private get span(): number {
    const resultsPerPosition = [...this.runs.values()].reduce((sum, run) => sum + run.repeats, 0);
    return Math.ceil(ROWS_PER_STATEMENT / Math.max(1, resultsPerPosition));
  }

  /**
   * A checked solution beats any claim that there is none. Among solutions the shortest wins, then the earliest, so
   * that the best changes only when it improves. Among failures, the longest try says most.
   */
  private winners(first: number, last: number): Sql {
    const runs = [...this.runs.values()];
    const { by, circular } = this.choice;
    const { kind } = this.collection;
    const measures = [...new Set([...(by ? [by] : []), ...measuresOf(kind), ...MEASURES])];
    const lengths = MEASURES.map((measure) => `${lengthOf(kind, measure).text} AS ${measure}`).join(", ");
    const proofs = measures.map(
      (measure) => `WHEN ${measure} = min(${measure}) OVER puzzle
        AND ${measure} = min(${measure}) FILTER (WHERE optimal = '${measure}') OVER puzzle THEN '${measure}'`,
    );
    return sql`
      SELECT DISTINCT ON (position) position, run.id AS run_id, repeat, status,
        CASE ${raw(proofs.join(" "))} END AS proven_optimal
      FROM unnest(${runs.map((run) => run.id)}::int[], ${runs.map((run) => run.queue !== BUILT_IN_QUEUE)}::bool[]) run (id, external),
        LATERAL (SELECT position, repeat, status, ${raw(lengths)}, optimal, cpu_us FROM results r
          WHERE run_id = run.id AND position BETWEEN ${first} AND ${last} OFFSET 0) candidate
      ${circular ? sql`WHERE moves IS DISTINCT FROM 0` : empty}
      WINDOW puzzle AS (PARTITION BY position)
      ORDER BY position, status <> 'solved', status <> 'unsolvable', status = 'unsolvable' AND external,
        status <> 'gave-up', ${raw(measures.join(", "))}, CASE WHEN status = 'gave-up' THEN -cpu_us END, run.id, repeat`;
  }

  private select(first: number, last: number, limit: number, withBody: boolean): Promise<BestRow[]> {
    const { status } = this.choice;
    const collectionId = Number(this.collection.id);
    // A full join is never a nested loop, which stale statistics would otherwise choose.
    return rows(
      this.database.prisma,
      sql`SELECT ${resultColumns(this.collection.kind)}, r.run_id AS "runId", e.message AS "entryMessage", e.proven_optimal AS "provenOptimal"
          ${withBody ? sql`, (SELECT body FROM puzzles WHERE hash = e.hash) AS body` : empty}
        FROM (
          SELECT * FROM (SELECT * FROM entries WHERE collection_id = ${collectionId} AND position BETWEEN ${first} AND ${last}) listed
          FULL JOIN (${this.winners(first, last)}) winner USING (position)
          ${status ? sql`WHERE coalesce(status, CASE WHEN hash IS NULL THEN 'invalid' ELSE 'cancelled' END) = ${status}` : empty}
          ORDER BY position LIMIT ${limit}) e
        LEFT JOIN LATERAL (SELECT * FROM results
          WHERE run_id = e.run_id AND position = e.position AND repeat = e.repeat OFFSET 0) r ON true
        ORDER BY e.position`,
    );
  }

  private toBest(row: BestRow): BestResult {
    const run = this.runs.get(row.runId ?? 0);
    const untried =
      row.hash === null
        ? { status: "invalid" as const, message: row.entryMessage }
        : { message: "no run has a result for this puzzle" };
    const result = toResult(
      { ...row, repeat: row.repeat ?? 1, optimal: row.provenOptimal, ...(run ? {} : untried) },
      {
        ...RUN_DEFAULTS,
        options: {},
        ...run,
        id: String(row.runId),
        kind: this.collection.kind,
        solver: run?.solver ?? "",
      },
    );
    const proven = row.status === "solved" || (row.status === "unsolvable" && run?.queue === BUILT_IN_QUEUE);
    return { ...result, runId: run ? String(run.id) : null, proven };
  }

  async page({ limit, cursor }: Pick<BestQuery, "limit" | "cursor">): Promise<Page<BestResult>> {
    const { total } = this.collection;
    const found: BestRow[] = [];
    let seen = Math.max(0, readCursor(cursor, IntKey) ?? 0);
    for (let statements = 0; seen < total && found.length <= limit; statements++) {
      if (statements === STATEMENTS_PER_PAGE) {
        return { items: found.map((row) => this.toBest(row)), nextCursor: toCursor(seen) };
      }
      const wanted = limit + 1 - found.length;
      const last = Math.min(total, seen + (this.choice.status ? this.span : Math.min(this.span, wanted)));
      found.push(...(await this.select(seen + 1, last, wanted, false)));
      seen = last;
    }
    return toPage(
      found,
      limit,
      (row) => row.position,
      (row) => this.toBest(row),
    );
  }

  /** Every puzzle's best result, whole and in input order, a few at a time. */
  async *stream(withBody: boolean): AsyncIterable<{ result: BestResult; body: string | null }[]> {
    const span = Math.min(this.span, EXPORTED_PER_STATEMENT);
    for (let first = 1; first <= this.collection.total; first += span) {
      let ready: { result: BestResult; body: string | null }[] = [];
      for (const row of await this.select(first, first + span - 1, span, withBody)) {
        const solution = row.long
          ? await getSolution(this.database, Number(row.runId), row.position, Number(row.repeat))
          : row.solution;
        ready.push({ result: this.toBest({ ...row, solution, long: false }), body: row.body ?? null });
        if (!row.long) continue;
        yield ready;
        ready = [];
      }
      yield ready;
    }
  }
}
