// Holds a run's unchecked `unsolvable` results against the best known ones, to find those that count as no answer.
import type { Discounted } from "@solveyard/analysis";
import { Result, type Run, type Trust } from "@solveyard/contracts";
import { hasSolution, isProven } from "@solveyard/solver";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { IS_VISIBLE } from "../best/candidates.ts";
import { BestKnown } from "../best/known.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { STORED_RESULTS } from "../results/insert-results.ts";

const CLAIMS_PER_STATEMENT = 5000;

/** With fewer `unsolvable` results, counting again costs no more than finding out whether a count still holds. */
const CLAIMS_WORTH_KEEPING = 500;
const COUNTS_KEPT = 10_000;

const ClaimRow = z.object({
  position: z.number(),
  repeat: z.number(),
  hash: z.string(),
  evidence: Result.shape.evidence,
  cpuMs: z.number(),
});
type ClaimRow = z.infer<typeof ClaimRow>;

/** An index holds just these results, so a run that has none costs one look-up. */
function claimsAfter(database: Database, run: Run, last: ClaimRow | undefined): Promise<ClaimRow[]> {
  return database.rowsInIndexOrder(
    ClaimRow,
    sql`SELECT position, repeat, evidence, cpu_us::float8 / 1000 AS "cpuMs",
        (SELECT hash FROM entries WHERE collection_id = ${Number(run.collectionId)} AND position = r.position) AS hash
      FROM results r WHERE run_id = ${Number(run.id)} AND evidence <> 'checked'
        AND (position, repeat) > (${last?.position ?? 0}, ${last?.repeat ?? 0})
      ORDER BY position, repeat LIMIT ${CLAIMS_PER_STATEMENT}`,
  );
}

async function countDiscounted(database: Database, run: Run, { trustClaims }: Trust): Promise<Discounted> {
  const discounted = { wrong: 0, unconfirmed: 0, cpuMs: 0 };
  if (run.counts.unsolvable === 0 || !database.registry.find(run.kind)) return discounted;
  let claims = await claimsAfter(database, run, undefined);
  if (claims.length === 0) return discounted;
  const known = await BestKnown.open(database, run.kind, { options: run.options });
  while (claims.length > 0) {
    const bests = await known.of(claims.map(({ hash }) => hash));
    for (const claim of claims) {
      const best = bests.get(claim.hash);
      if (best && hasSolution(best.winner)) discounted.wrong++;
      else if (trustClaims || isProven(claim) || best?.proven) continue;
      else discounted.unconfirmed++;
      discounted.cpuMs += claim.cpuMs;
    }
    claims = await claimsAfter(database, run, claims.at(-1));
  }
  return discounted;
}

/** A text that changes whenever the best known results of a kind may have. */
async function stateOfResults(database: Database, kind: string): Promise<string> {
  const [{ state }] = await database.bulk.rows(
    z.object({ state: z.string() }),
    sql`SELECT concat_ws(' ', count(*), sum(hashtextextended(id || ' ' || ${STORED_RESULTS}, 0))) AS state FROM runs
      WHERE ${IS_VISIBLE} AND collection_id IN (SELECT id FROM collections WHERE kind = ${kind})`,
  );
  return state;
}

const caches = new WeakMap<Database, LRUCache<string, Discounted>>();

/** A history shows many runs at once, so a large count is kept for as long as no result of its kind comes or goes. */
export async function discountedOf(database: Database, run: Run, trust: Trust): Promise<Discounted> {
  if (run.counts.unsolvable < CLAIMS_WORTH_KEEPING) return countDiscounted(database, run, trust);
  const cache = caches.get(database) ?? new LRUCache<string, Discounted>({ max: COUNTS_KEPT });
  caches.set(database, cache);
  const key = [run.id, run.createdAt, Boolean(trust.trustClaims), await stateOfResults(database, run.kind)].join();
  const discounted = cache.get(key) ?? (await countDiscounted(database, run, trust));
  cache.set(key, discounted);
  return discounted;
}
