// Only a worker knows a solver's repository, so the API asks one through the store which commits some revisions name.
import { setTimeout as sleep } from "node:timers/promises";
import { Commit, Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { ONLINE } from "./workers.ts";

const POLL_MS = 100;
/** Clients give up on a request after five minutes. */
const PATIENCE_MINUTES = 4;

const RevisionLookup = z.object({ id: z.number(), queue: z.string(), revisions: z.array(z.string()) });
type RevisionLookup = z.infer<typeof RevisionLookup>;

const LookupAnswer = z.union([z.object({ commits: z.array(Commit) }), z.object({ fault: z.string() })]);
export type LookupAnswer = z.infer<typeof LookupAnswer>;

/** Waits for the answer of a worker that serves the solver's queue. */
export async function lookUpRevisions(
  { prisma, bulk }: Database,
  solver: { name: string; queue: string },
  revisions: string[],
  closing: AbortSignal,
): Promise<Commit[]> {
  const { name, queue } = solver;
  const patienceMs = PATIENCE_MINUTES * 60_000;
  // An API that was killed has left its questions behind.
  await bulk.run(sql`DELETE FROM revision_lookups WHERE created_at < now() - interval '1 hour'`);
  const { id } = await prisma.revisionLookup.create({ data: { queue, revisions } });
  try {
    for (const end = performance.now() + patienceMs; performance.now() < end; ) {
      if (!(await bulk.run(sql`SELECT FROM workers WHERE ${ONLINE} AND ${queue} = ANY (queues)`))) {
        throw new Refusal("conflict", `no worker that has ${name} is online, and only one can look up its revisions`);
      }
      await sleep(POLL_MS, null, { signal: closing });
      const { answer } = await prisma.revisionLookup.findUniqueOrThrow({ where: { id } });
      if (answer === null) continue;
      const given = LookupAnswer.parse(answer);
      if ("fault" in given) throw new Refusal("invalid", `${name}: ${given.fault}`);
      return given.commits;
    }
    throw new Refusal(
      "conflict",
      `the repository of ${name} is not fetched after ${PATIENCE_MINUTES} minutes: try later`,
    );
  } finally {
    await prisma.revisionLookup.deleteMany({ where: { id } });
  }
}

/** Takes the open questions about these queues' solvers, and those whose worker has gone. */
export function claimLookups({ bulk }: Database, workerId: string, queues: string[]): Promise<RevisionLookup[]> {
  return bulk.rows(
    RevisionLookup,
    sql`UPDATE revision_lookups SET worker_id = ${workerId}
      WHERE queue = ANY (${queues}::text[]) AND answer IS NULL
        AND NOT EXISTS (SELECT FROM workers WHERE workers.id = worker_id AND ${ONLINE})
      RETURNING id, queue, revisions`,
  );
}

export async function answerLookup({ prisma }: Database, id: number, answer: LookupAnswer): Promise<void> {
  await prisma.revisionLookup.updateMany({ where: { id }, data: { answer } });
}
