// The best known result of each of a collection's puzzles, as a page, a stream or one at a time.
import { Readable } from "node:stream";
import {
  type BestChoice,
  type BestResult,
  type Collection,
  type Page,
  type PageQuery,
  PuzzleIdentity,
  Refusal,
  RUN_DEFAULTS,
  type Run,
  resultData,
  resultOf,
  ruleOptionsIn,
  type Status,
} from "@solveyard/contracts";
import { type Best, extended, hasSolution } from "@solveyard/solver";
import { z } from "zod";
import { getCollection } from "../collections/collections.ts";
import { IDENTITY_COLUMNS, mentions } from "../collections/entries.ts";
import { empty, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toCursor, toPage } from "../database/paging.ts";
import { AS_SOLVED, STORED_COLUMNS, StoredResult, toResult } from "../results/result-columns.ts";
import { getSolution } from "../results/result-stream.ts";
import { type Candidate, keysOf } from "./candidates.ts";
import { BestKnown } from "./known.ts";
import { runsById } from "./runs-by-id.ts";

const ENTRIES_PER_STEP = 500;
const ONE_AHEAD = { highWaterMark: 1 };

/** A search by text reads this many entries in one statement. */
const POSITIONS_PER_STEP = 10_000;

/** A filtered page ends early, with a cursor, after this many steps. */
const STEPS_PER_PAGE = 100;

const EntryRow = PuzzleIdentity.omit({ kind: true }).extend({ message: z.string().nullable() });
type EntryRow = z.infer<typeof EntryRow>;

const WinnerRow = StoredResult.extend({ number: z.number() });

interface Ranked {
  entry: EntryRow;
  best: Best<Candidate> | undefined;
}

/** A puzzle with a known solution is solved, however the search that found it ended. */
function statusOf({ entry, best }: Ranked): Status {
  if (best && hasSolution(best.winner)) return "solved";
  return best?.winner.status ?? (entry.hash === null ? "invalid" : "cancelled");
}

function sourceOf({ id, origin, selection, collectionId, collectionName, owner }: Run): string | null {
  if (origin !== "imported") return null;
  const what =
    selection === "stored" ? `"${collectionName}" (collection ${collectionId}), uploaded` : `run ${id}, imported`;
  return owner === null ? what : `${what} by ${owner}`;
}

export class BestResults {
  private readonly runs = new Map<number, Run>();

  private constructor(
    private readonly database: Database,
    readonly collection: Collection,
    private readonly choice: BestChoice,
    private readonly known: BestKnown,
  ) {}

  static async open(database: Database, collectionId: number, choice: BestChoice): Promise<BestResults> {
    const collection = await getCollection(database, collectionId);
    const known = await BestKnown.open(database, collection.kind, {
      by: choice.by,
      options: ruleOptionsIn(database.registry, choice),
    });
    return new BestResults(database, collection, choice, known);
  }

  async at(position: number): Promise<BestResult> {
    const { ranked } = await this.step(position - 1, 1);
    if (ranked[0]?.entry.position !== position)
      throw new Refusal("not-found", `this collection has no puzzle ${position}`);
    return (await this.resultsOf(ranked))[0];
  }

  async page({ limit, cursor }: PageQuery): Promise<Page<BestResult>> {
    const found: Ranked[] = [];
    let seen = Math.max(0, readCursor(cursor, IntKey) ?? 0);
    for (let steps = 0; seen < this.collection.total && found.length <= limit; steps++) {
      if (steps === STEPS_PER_PAGE) return { items: await this.resultsOf(found), nextCursor: toCursor(seen) };
      const wanted = this.choice.status ? ENTRIES_PER_STEP : Math.min(ENTRIES_PER_STEP, limit + 1 - found.length);
      const { ranked, last } = await this.step(seen, wanted);
      found.push(...ranked);
      seen = last;
    }
    const results = await this.resultsOf(found.slice(0, limit + 1));
    return toPage(
      results,
      limit,
      ({ position }) => position,
      (result) => result,
    );
  }

  /** Every puzzle's best result, whole and in input order, a few at a time. It throws if the collection is deleted meanwhile. */
  async *stream(): AsyncIterable<BestResult[]> {
    // Ranking, reading the winners and sending them each work a step ahead of the next, so the database is seldom idle.
    const steps: AsyncIterable<BestResult[]> = Readable.from(this.resultsByStep(), ONE_AHEAD);
    for await (const results of steps) yield* this.withLongSolutions(results);
  }

  private async *resultsByStep(): AsyncIterable<BestResult[]> {
    for await (const ranked of Readable.from(this.rankedByStep(), ONE_AHEAD)) {
      const results = await this.resultsOf(ranked);
      // Runs vanish with their collection, so what was just read counts only if the collection is still there.
      await getCollection(this.database, Number(this.collection.id));
      yield results;
    }
  }

  private async *rankedByStep(): AsyncIterable<Ranked[]> {
    for (let seen = 0; seen < this.collection.total; ) {
      const { ranked, last } = await this.step(seen, ENTRIES_PER_STEP);
      yield ranked;
      seen = last;
    }
  }

  /** Holds one long solution at a time. */
  private async *withLongSolutions(results: BestResult[]): AsyncIterable<BestResult[]> {
    let from = 0;
    for (const [at, result] of results.entries()) {
      if (!result.solutionUrl) continue;
      const solution = await getSolution(
        this.database,
        Number(result.runId),
        Number(result.sourcePosition),
        result.repeat,
      );
      yield [...results.slice(from, at), { ...result, solution, solutionUrl: undefined }];
      from = at + 1;
    }
    yield results.slice(from);
  }

  /** Ranks the next entries that the choice lets through, and gives the last position that it looked at. */
  private async step(seen: number, limit: number): Promise<{ ranked: Ranked[]; last: number }> {
    const { q, status } = this.choice;
    const end = Math.min(this.collection.total, seen + (q ? POSITIONS_PER_STEP : limit));
    const entries = await this.database.bulk.rows(
      EntryRow,
      sql`SELECT ${IDENTITY_COLUMNS}, e.message FROM entries e
        WHERE collection_id = ${Number(this.collection.id)} AND position > ${seen} AND position <= ${end}
          ${q ? sql`AND ${mentions(q)}` : empty}
        ORDER BY position LIMIT ${limit}`,
    );
    const bests = await this.known.of(entries.flatMap(({ hash }) => hash ?? []));
    const ranked = entries.map((entry) => ({ entry, best: bests.get(entry.hash ?? "") }));
    const last = entries.length === limit ? entries[limit - 1].position : end;
    return { ranked: status ? ranked.filter((one) => statusOf(one) === status) : ranked, last };
  }

  private async resultsOf(ranked: Ranked[]): Promise<BestResult[]> {
    const winners = ranked.flatMap(({ best }) => best?.winner ?? []);
    const rows = await this.database.bulk.rows(
      WinnerRow,
      sql`SELECT k.number, ${STORED_COLUMNS} FROM ${keysOf(winners)},
          LATERAL (SELECT * FROM results WHERE run_id = k.run_id AND position = k.position AND repeat = k.repeat OFFSET 0) r`,
    );
    const unknown = winners.map(({ runId }) => runId).filter((id) => !this.runs.has(id));
    for (const [id, run] of await runsById(this.database, unknown)) this.runs.set(id, run);
    const byWinner = new Map(rows.map((row) => [winners[row.number - 1], row]));
    return ranked.map((one) =>
      one.best ? this.answered(one.entry, one.best, byWinner.get(one.best.winner)) : this.untried(one),
    );
  }

  private answered(entry: EntryRow, { winner, proven, proof }: Best<Candidate>, row?: StoredResult): BestResult {
    const run = this.runs.get(winner.runId);
    if (!row || !run)
      throw new Refusal("conflict", `run ${winner.runId} was purged while it was being read: try again`);
    const result = toResult(this.database, entry, row, run);
    // The winner may be of another collection, whose sizes would make a file of these results look incomplete.
    const { total, invalid, duplicates } = this.collection;
    return extended(Object.assign(result, hasSolution(winner) && AS_SOLVED), {
      runTotal: total,
      collectionSize: result.collectionSize === null ? null : total - invalid - duplicates,
      optimal: proof?.optimal ?? null,
      runId: run.id,
      proven,
      runLabel: run.label,
      sourceCollectionId: run.collectionId,
      sourcePosition: winner.position,
      provenBy: proof && String(proof.runId),
      source: sourceOf(run),
    });
  }

  private untried(ranked: Ranked): BestResult {
    const { entry } = ranked;
    const data = resultData({
      status: statusOf(ranked),
      message: entry.message ?? "no run has a result for this puzzle",
    });
    const context = extended(RUN_DEFAULTS, {
      solver: "",
      options: {},
      kind: this.collection.kind,
      total: this.collection.total,
    });
    const source = {
      runId: null,
      proven: false,
      runLabel: null,
      sourceCollectionId: null,
      sourcePosition: null,
      provenBy: null,
      source: null,
    };
    return extended(resultOf(entry, context, 1, data, this.database.kinds.fieldsOf(context.kind)), source);
  }
}
