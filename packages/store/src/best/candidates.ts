// Loads the results that compete to be a puzzle's best. Each statement is a list of index look-ups, whose plan does not
// depend on the planner's statistics.
import { Measure, ResultData, RunSettings, rulesOf, Status } from "@solveyard/contracts";
import { type Kind, type Rankable, shortlistOf } from "@solveyard/solver";
import { z } from "zod";
import { type Bulk, type Sql, sql } from "../database/bulk.ts";
import { STORED_RESULTS } from "../results/insert-results.ts";
import { findListings, type Holder, type Stretch, stretchesOf } from "./listings.ts";

/** Names one stored result. */
export interface ResultKey {
  runId: number;
  position: number;
  repeat: number;
}

/** A stored result as the ranking takes it. */
export interface Candidate extends ResultKey, Omit<Rankable, keyof ResultKey> {
  hash: string;
  status: Status;
  /** The values of its run's rule options, as one text. */
  rules: string;
}

const RESULTS_PER_STATEMENT = 5000;

/** A puzzle is crowded if it took more entries and results than this to look it up. */
const CROWD = 1000;

/** Holds for a row of `runs` that users can see. */
export const IS_VISIBLE = sql`(runs.deleted_at IS NULL AND runs.state <> 'preparing')`;

/** What the ranking needs of a row of `results`, or of its copy in `shortlist`. */
export const FACTS = sql`position, repeat, status, evidence, coalesce(lengths, '{}') AS lengths, optimal, cpu_us AS "cpuUs"`;
export const FactsRow = z.object({
  position: z.number(),
  repeat: z.number(),
  status: Status,
  evidence: ResultData.shape.evidence,
  lengths: z.array(
    z
      .number()
      .nullable()
      .transform((length) => length ?? Infinity),
  ),
  optimal: Measure.nullable(),
  cpuUs: z.number(),
});

/** Rejected answers and invalid puzzles never compete. */
const COMPETES = sql`status NOT IN ('rejected', 'invalid')`;

/** A result's place in its run. */
type Place = Omit<ResultKey, "runId">;

type Source = Holder & Pick<Candidate, "rules">;

const SourceRow = z.object({
  id: z.number(),
  collectionId: z.number(),
  results: z.number(),
  options: RunSettings.shape.options,
});
const CandidateRow = FactsRow.extend({ hash: z.string(), runId: z.number() });
const StoredRow = CandidateRow.extend({ competes: z.boolean() });
const StretchRow = StoredRow.extend({ number: z.number() });
type CandidateRow = z.infer<typeof CandidateRow>;

/** Leaves out the rows whose run is not among the sources. */
function candidatesOf(rows: readonly CandidateRow[], sources: Map<number, Source>): Candidate[] {
  const found: Candidate[] = [];
  for (const { hash, runId, position, repeat, status, evidence, lengths, optimal, cpuUs } of rows) {
    const rules = sources.get(runId)?.rules;
    if (rules !== undefined)
      found.push({ hash, runId, position, repeat, status, evidence, lengths, optimal, cpuUs, rules });
  }
  return found;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function byHash<Item extends { hash: string }>(items: Iterable<Item>): Map<string, Item[]> {
  return groupBy(items, ({ hash }) => hash);
}

/** The shortlist of one puzzle's results under each set of rules. */
export function shortlistByRules(candidates: readonly Candidate[], kind: Kind): Candidate[] {
  const alike = groupBy(candidates, ({ rules }) => rules);
  return [...alike.values()].flatMap((some) => shortlistOf(some, kind.measures ?? []));
}

/** A table `k` of these keys, with the columns `run_id`, `position`, `repeat`, and their `number` from 1. */
export function keysOf(keys: readonly ResultKey[]): Sql {
  return sql`unnest(${keys.map(({ runId }) => runId)}::int[], ${keys.map(({ position }) => position)}::int[],
    ${keys.map(({ repeat }) => repeat)}::int[]) WITH ORDINALITY AS k (run_id, position, repeat, number)`;
}

export class CandidateLoader {
  /** The puzzles that are costly to look up, such as one that a collection lists many times. */
  readonly crowded = new Set<string>();

  constructor(
    private readonly bulk: Bulk,
    private readonly kind: Kind,
  ) {}

  /**
   * The rows of the table `shortlist` for these puzzles, and those of them that can be relied on. A puzzle is stale when
   * one of its rows is of a deleted run: the results which that run had beaten are not on the list, so the caller has to
   * look at all runs.
   */
  async shortlisted(hashes: readonly string[]): Promise<{ rows: CandidateRow[]; found: Candidate[]; stale: string[] }> {
    const rows = await this.bulk.rows(
      CandidateRow,
      sql`SELECT s.* FROM unnest(${hashes}::text[]) wanted (hash), LATERAL (
        SELECT hash, holder_id AS "runId", ${FACTS} FROM shortlist WHERE hash = wanted.hash OFFSET 0) s`,
    );
    if (rows.length === 0) return { rows, found: [], stale: [] };
    const ids = [...new Set(rows.map(({ runId }) => runId))];
    const sources = await this.sources(sql`id = ANY (${ids}::int[]) AND ${IS_VISIBLE}`);
    const stale = new Set(rows.filter(({ runId }) => !sources.has(runId)).map(({ hash }) => hash));
    return {
      rows,
      found: candidatesOf(
        rows.filter(({ hash }) => !stale.has(hash)),
        sources,
      ),
      stale: [...stale],
    };
  }

  /** A run's next candidates in input order, from among at most `limit` results, and the last result that was read if more may follow. */
  async ofRun(runId: number, after: Place, limit: number): Promise<{ found: Candidate[]; last: Place | undefined }> {
    const sources = await this.sources(sql`id = ${runId}`);
    const rows = await this.bulk.rows(
      StoredRow,
      sql`SELECT run_id AS "runId", ${FACTS}, ${COMPETES} AS competes, coalesce((SELECT hash FROM entries
          WHERE collection_id = ${sources.get(runId)?.collectionId ?? 0} AND position = r.position), '') AS hash
        FROM results r WHERE run_id = ${runId} AND (position, repeat) > (${after.position}, ${after.repeat})
        ORDER BY position, repeat LIMIT ${limit}`,
    );
    return {
      found: candidatesOf(
        rows.filter(({ competes, hash }) => competes && hash !== ""),
        sources,
      ),
      last: rows.at(limit - 1),
    };
  }

  /**
   * Every result of these puzzles in the runs that meet a condition, some thousands at a time. Naming those runs'
   * collections saves work.
   */
  async *allInRuns(
    hashes: readonly string[],
    runs: Sql,
    collectionIds?: readonly number[],
  ): AsyncIterable<Candidate[]> {
    if (hashes.length === 0 || collectionIds?.length === 0) return;
    const listings = groupBy(await findListings(this.bulk, hashes, collectionIds), ({ collectionId }) => collectionId);
    if (listings.size === 0) return;
    const costs = new Map(hashes.map((hash) => [hash, 0]));
    const charge = (hash: string, rows: number): void => {
      const cost = (costs.get(hash) ?? 0) + rows;
      costs.set(hash, cost);
      if (cost > CROWD) this.crowded.add(hash);
    };
    for (const { hash, copies } of [...listings.values()].flat()) charge(hash, copies);
    const sources = await this.sources(sql`collection_id = ANY (${[...listings.keys()]}::int[]) AND ${runs}`);
    const holders = groupBy(sources.values(), ({ collectionId }) => collectionId);
    for await (const stretches of stretchesOf(this.bulk, listings, holders)) {
      for await (const rows of this.along(stretches)) {
        const wanted = rows.filter(({ hash }) => costs.has(hash));
        for (const { hash } of wanted) charge(hash, 1);
        yield candidatesOf(
          wanted.filter(({ competes }) => competes),
          sources,
        );
      }
    }
  }

  /** The shortlists of what `allInRuns` gives. Only they are kept in memory. */
  async inRuns(hashes: readonly string[], runs: Sql, collectionIds?: readonly number[]): Promise<Candidate[]> {
    const kept = new Map<string, Candidate[]>();
    for await (const found of this.allInRuns(hashes, runs, collectionIds)) {
      for (const [hash, some] of byHash(found))
        kept.set(hash, shortlistByRules([...(kept.get(hash) ?? []), ...some], this.kind));
    }
    return [...kept.values()].flat();
  }

  private async sources(condition: Sql): Promise<Map<number, Source>> {
    const found = await this.bulk.rows(
      SourceRow,
      sql`SELECT id, collection_id AS "collectionId", ${STORED_RESULTS} AS results, options FROM runs WHERE ${condition}`,
    );
    return new Map(
      found.map(({ options, ...run }) => [run.id, { ...run, rules: JSON.stringify(rulesOf(this.kind, options)) }]),
    );
  }

  /** The results in these stretches. A statement that is cut short is taken up again after its last row. */
  private async *along(stretches: readonly Stretch[]): AsyncIterable<z.infer<typeof StoredRow>[]> {
    for (let left = stretches; left.length > 0; ) {
      const column = <Name extends keyof Stretch>(name: Name): Stretch[Name][] => left.map((stretch) => stretch[name]);
      const rows = await this.bulk.rows(
        StretchRow,
        sql`SELECT k.number, k.run_id AS "runId", r.*, coalesce(k.hash,
            (SELECT hash FROM entries WHERE collection_id = k.collection_id AND position = r.position), '') AS hash
          FROM unnest(${column("hash")}::text[], ${column("runId")}::int[], ${column("collectionId")}::int[],
            ${column("first")}::int[], ${column("afterRepeat")}::int[], ${column("last")}::int[])
            WITH ORDINALITY AS k (hash, run_id, collection_id, first, after_repeat, last, number),
          LATERAL (SELECT ${FACTS}, ${COMPETES} AS competes FROM results
            WHERE run_id = k.run_id AND position BETWEEN k.first AND k.last AND (position, repeat) > (k.first, k.after_repeat)
            ORDER BY position, repeat LIMIT ${RESULTS_PER_STATEMENT}) r
          ORDER BY k.number LIMIT ${RESULTS_PER_STATEMENT}`,
      );
      yield rows;
      const end = rows.at(RESULTS_PER_STATEMENT - 1);
      if (!end) return;
      left = [{ ...left[end.number - 1], first: end.position, afterRepeat: end.repeat }, ...left.slice(end.number)];
    }
  }
}
