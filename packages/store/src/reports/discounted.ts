// Holds a run's unchecked `unsolvable` results against the best known ones, to find those that count as no answer.
import type { Discounted } from "@solveyard/analysis";
import { Result, type Run, type Trust } from "@solveyard/contracts";
import { hasSolution, isProven } from "@solveyard/solver";
import { z } from "zod";
import { BestKnown } from "../best/known.ts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

const CLAIMS_PER_STATEMENT = 5000;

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

export async function discountedOf(database: Database, run: Run, { trustClaims }: Trust): Promise<Discounted> {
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
