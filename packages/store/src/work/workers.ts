import { type SolverInfo, WorkerInfo } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../bulk.ts";
import type { Database } from "../database.ts";

/** Holds for a row of `workers` whose heartbeat is recent. */
export const ONLINE = sql`last_seen_at > now() - interval '10 seconds'`;

export type WorkerIdentity = Pick<WorkerInfo, "id" | "hostname" | "pid" | "machine" | "processes" | "queues">;
export type DeclaredSolver = Pick<SolverInfo, "kind" | "name" | "version" | "description">;

export async function recordHeartbeat(database: Database, worker: WorkerIdentity): Promise<void> {
  await database.bulk.run(sql`
    INSERT INTO workers (id, hostname, pid, machine, processes, queues)
    VALUES (${worker.id}, ${worker.hostname}, ${worker.pid}, ${worker.machine}, ${worker.processes}, ${worker.queues})
    ON CONFLICT (id) DO UPDATE SET last_seen_at = now()`);
}

export async function forgetWorker(database: Database, id: string): Promise<void> {
  await database.prisma.worker.deleteMany({ where: { id } });
}

/** A worker that vanished stays listed for an hour, as offline. */
export async function forgetLostWorkers(database: Database): Promise<void> {
  await database.bulk.run(sql`DELETE FROM workers WHERE last_seen_at < now() - interval '1 hour'`);
}

export async function listWorkers(database: Database): Promise<WorkerInfo[]> {
  const workers = await database.bulk.rows(
    WorkerInfo.extend({ startedAt: z.date(), lastSeenAt: z.date() }),
    sql`SELECT id, hostname, pid, machine, processes, queues, ${ONLINE} AS online,
        (SELECT coalesce(json_agg(busy), '[]') FROM (
          SELECT r.id::text AS "runId", r.collection_id::text AS "collectionId", e.position, e.title
          FROM slices s JOIN runs r ON r.id = s.run_id
          LEFT JOIN run_entries k ON k.run_id = r.id AND k.ordinal = s.first_task / r.repeats,
          LATERAL (SELECT position, title FROM entries
            WHERE collection_id = r.collection_id AND position = coalesce(k.position, s.first_task / r.repeats + 1)
            OFFSET 0) e
          WHERE s.worker_id = workers.id AND s.state = 'leased' ORDER BY s.id) busy) AS current,
        started_at AS "startedAt", last_seen_at AS "lastSeenAt"
      FROM workers ORDER BY online DESC, started_at, id`,
  );
  const inUtc = (time: Date): string => time.toISOString();
  return workers.map((worker) => ({
    ...worker,
    startedAt: inUtc(worker.startedAt),
    lastSeenAt: inUtc(worker.lastSeenAt),
  }));
}

/** Lets runs name these solvers, from now on. */
export async function declareSolvers(database: Database, solvers: readonly DeclaredSolver[]): Promise<void> {
  for (const { kind, name, version, description } of solvers) {
    await database.bulk.run(sql`
      INSERT INTO external_solvers (kind, name, version, description) VALUES (${kind}, ${name}, ${version}, ${description})
      ON CONFLICT (kind, name) DO UPDATE SET version = excluded.version, description = excluded.description`);
  }
}

export function listDeclaredSolvers(database: Database): Promise<DeclaredSolver[]> {
  return database.prisma.externalSolver.findMany({ orderBy: [{ kind: "asc" }, { name: "asc" }] });
}
