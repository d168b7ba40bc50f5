// Finds the best known result of any puzzle, by its hash and over all collections. It ranks the puzzle's shortlist
// together with its results in the runs that are not on the shortlist yet, so it is right however far the upkeep has got.

import { type Measure, Refusal, rulesOf } from "@solveyard/contracts";
import { type Best, bestOf, hasSolution, type Kind, type Options, shortlistOf } from "@solveyard/solver";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { byHash, type Candidate, CandidateLoader, IS_VISIBLE, keysOf, type ResultKey } from "./candidates.ts";
import { IS_RANKED } from "./shortlist.ts";

/** Up to this many collections with unranked runs are named in a look-up. With more, the list would cost more than it saves. */
const COLLECTIONS_NAMED = 50;

const HASHES_PER_LOOK_UP = 1000;

const IS_UNRANKED = sql`${IS_VISIBLE} AND NOT ${IS_RANKED}`;

export interface BestBy {
  /** The measure to minimise first. By default it is the kind's first. */
  by?: Measure | undefined;
  /** Only the kind's rule options among these matter. */
  options: Options;
}

/** The text of a stored solution, or null if its run has just been purged. */
async function solutionAt(database: Database, { runId, position, repeat }: ResultKey): Promise<string | null> {
  const found = await database.prisma.result.findFirst({
    where: { runId, position, repeat },
    select: { solution: true },
  });
  return found?.solution ?? null;
}

/** A digest of each of these results' solutions, with the number of its key, from 1. */
async function digestsOf(
  database: Database,
  keys: readonly ResultKey[],
): Promise<{ number: number; digest: string }[]> {
  if (keys.length === 0) return [];
  return database.bulk.rows(
    z.object({ number: z.number(), digest: z.string() }),
    sql`SELECT k.number, r.digest FROM ${keysOf(keys)}, LATERAL (
      SELECT encode(sha256(convert_to(coalesce(solution, ''), 'UTF8')), 'hex') AS digest FROM results
      WHERE run_id = k.run_id AND position = k.position AND repeat = k.repeat OFFSET 0) r`,
  );
}

/** Serves one request: it does not notice runs that start after it was opened. */
export class BestKnown {
  private readonly loader: CandidateLoader;
  private readonly rules: Options;
  private readonly remembered = new Map<string, Best<Candidate>>();

  private constructor(
    private readonly database: Database,
    private readonly kind: Kind,
    private readonly choice: BestBy,
    /** The collections that have unranked runs, unless there are many. */
    private readonly unranked: number[] | undefined,
  ) {
    this.loader = new CandidateLoader(database.bulk, kind);
    this.rules = rulesOf(kind, choice.options);
  }

  static async open(database: Database, kindName: string, choice: BestBy): Promise<BestKnown> {
    const kind = database.kinds.find(kindName);
    if (!kind) throw new Refusal("conflict", `this server lacks the kind ${kindName}: start it with --kinds`);
    const found = await database.bulk.rows(
      z.object({ id: z.number() }),
      sql`SELECT DISTINCT collection_id AS id FROM runs WHERE ${IS_UNRANKED}`,
    );
    return new BestKnown(
      database,
      kind,
      { ...choice, by: kind.measures?.includes(choice.by ?? "") ? choice.by : database.kinds.firstOf(kindName) },
      found.length > COLLECTIONS_NAMED ? undefined : found.map(({ id }) => id),
    );
  }

  /** A puzzle that no run has a result for is left out. */
  async of(hashes: readonly string[]): Promise<Map<string, Best<Candidate>>> {
    const bests = new Map<string, Best<Candidate>>();
    const sought: string[] = [];
    for (const hash of new Set(hashes)) {
      const best = this.remembered.get(hash);
      if (best) bests.set(hash, best);
      else sought.push(hash);
    }
    for (let from = 0; from < sought.length; from += HASHES_PER_LOOK_UP) {
      for (const [hash, candidates] of await this.candidatesOf(sought.slice(from, from + HASHES_PER_LOOK_UP))) {
        const best = bestOf(candidates, this.kind.measures ?? [], this.choice.by);
        if (best) bests.set(hash, best);
        if (best && this.loader.crowded.has(hash)) this.remembered.set(hash, best);
      }
    }
    return bests;
  }

  private async candidatesOf(hashes: string[]): Promise<Map<string, Candidate[]>> {
    const { loader } = this;
    // The unranked runs are read first. A run that is ranked in between is then read twice, and not missed.
    const recent = await loader.inRuns(hashes, IS_UNRANKED, this.unranked);
    const { found, stale } = await loader.shortlisted(hashes);
    const candidates = byHash([...recent, ...found, ...(await loader.inRuns(stale, IS_VISIBLE))]);
    const rules = JSON.stringify(this.rules);
    const mixed = [...candidates].filter(([, some]) => some.some((candidate) => candidate.rules !== rules));
    const affected = await this.affectedByRules(mixed.map(([hash]) => hash));
    for (const hash of affected.keys()) candidates.set(hash, []);
    for await (const found of loader.allInRuns([...affected.keys()], IS_VISIBLE)) {
      for (const [hash, some] of byHash(found))
        candidates.set(hash, await this.underOurRules(affected.get(hash), [...(candidates.get(hash) ?? []), ...some]));
    }
    return candidates;
  }

  /** Those of these puzzles to which the rule options make a difference. For the others, all results are comparable. */
  private async affectedByRules(hashes: string[]): Promise<Map<string, unknown>> {
    if (hashes.length === 0) return new Map();
    const { kind } = this;
    const found = await this.database.bulk.rows(
      z.object({ hash: z.string(), body: z.string() }),
      sql`SELECT p.* FROM unnest(${hashes}::text[]) wanted (hash),
        LATERAL (SELECT hash, body FROM puzzles WHERE hash = wanted.hash OFFSET 0) p`,
    );
    const puzzles = found.map(({ hash, body }): [string, unknown] => [hash, kind.load(body)]);
    return new Map(puzzles.filter(([, puzzle]) => kind.rulesAffect?.(puzzle) ?? true));
  }

  /** A solution that was found under other rules counts if the checker accepts it under ours. No proof carries over. */
  private async underOurRules(puzzle: unknown, candidates: Candidate[]): Promise<Candidate[]> {
    const rules = JSON.stringify(this.rules);
    const shortlist = (some: Candidate[]): Candidate[] => shortlistOf(some, this.kind.measures ?? []);
    let kept = shortlist(candidates.filter((candidate) => candidate.rules === rules));
    const wouldCount = (candidate: Candidate): boolean => shortlist([...kept, candidate]).includes(candidate);
    const carried = candidates
      .filter((candidate) => candidate.rules !== rules && hasSolution(candidate))
      .map((candidate) => ({ ...candidate, rules, optimal: null }))
      .filter(wouldCount);
    // Copies of a puzzle mostly have the same solution, which is checked once.
    const refused = new Set<string>();
    for (const { number, digest } of await digestsOf(this.database, carried)) {
      const candidate = carried[number - 1];
      if (refused.has(digest) || !wouldCount(candidate)) continue;
      const solution = await solutionAt(this.database, candidate);
      if (solution === null) continue;
      if (this.kind.check(puzzle, solution, this.rules).valid) kept = shortlist([...kept, candidate]);
      else refused.add(digest);
    }
    return kept;
  }
}
