// The workers, as they describe themselves with each heartbeat, and the users' own solvers that they have declared.
import { SolverInfo, WorkerInfo } from "@solveyard/contracts";
import { z } from "zod";
import { type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

/** Holds for a row of `workers` whose heartbeat is recent. */
export const ONLINE = sql`last_seen_at > now() - interval '10 seconds'`;

export type WorkerIdentity = Pick<WorkerInfo, "id" | "hostname" | "pid" | "machine" | "processes">;
type Heartbeat = WorkerIdentity & Pick<WorkerInfo, "queues" | "spareMb" | "solversFault">;

export async function recordHeartbeat(database: Database, worker: Heartbeat): Promise<void> {
  const { id, hostname, pid, machine, processes, queues, spareMb, solversFault } = worker;
  await database.bulk.run(sql`
    INSERT INTO workers (id, hostname, pid, machine, processes, queues, spare_mb, solvers_fault)
    VALUES (${id}, ${hostname}, ${pid}, ${machine}, ${processes}, ${queues}, ${spareMb}, ${solversFault})
    ON CONFLICT (id) DO UPDATE SET last_seen_at = now(), queues = excluded.queues, spare_mb = excluded.spare_mb,
      solvers_fault = excluded.solvers_fault`);
}

export async function forgetWorker(database: Database, id: string): Promise<void> {
  await database.prisma.worker.deleteMany({ where: { id } });
}

/** A worker that vanished stays listed for an hour, as offline. */
export async function forgetLostWorkers(database: Database): Promise<void> {
  await database.bulk.run(sql`DELETE FROM workers WHERE last_seen_at < now() - interval '1 hour'`);
}

/** Joins the slice `s` to its run `r`, and to the entry `e` of its first task. */
export const FIRST_ENTRY = sql`JOIN runs r ON r.id = s.run_id
  LEFT JOIN run_entries k ON k.run_id = r.id AND k.ordinal = s.first_task / r.repeats,
  LATERAL (SELECT position, title, file, index FROM entries
    WHERE collection_id = r.collection_id AND position = coalesce(k.position, s.first_task / r.repeats + 1)
    OFFSET 0) e`;

/** The slices of a row of `workers`, each with its first puzzle. */
const HELD = sql`SELECT s.id, s.long_search, s.suspended OR r.paused AS waits, r.threads,
    jsonb_build_object('runId', r.id::text, 'collectionId', r.collection_id::text) || to_jsonb(e) AS puzzle
  FROM slices s ${FIRST_ENTRY} WHERE s.worker_id = workers.id AND s.state = 'leased'`;

/**
 * A row for each busy solver process of a row of `workers`. A search takes one for each of its threads. A worker fetches
 * slices before it has room for them, so the long searches come first, and what does not fit is left out.
 */
export const BUSY = sql`SELECT puzzle FROM (${HELD}) held, generate_series(1, threads)
  WHERE NOT waits ORDER BY long_search DESC, id LIMIT workers.processes`;

const SUSPENDED = sql`SELECT puzzle FROM (${HELD}) held WHERE waits AND long_search ORDER BY id`;

function puzzlesOf(rows: Sql): Sql {
  return sql`(SELECT coalesce(json_agg(puzzle), '[]') FROM (${rows}) listed)`;
}

export function listWorkers(database: Database): Promise<WorkerInfo[]> {
  const time = z.date().transform((date) => date.toISOString());
  return database.bulk.rows(
    WorkerInfo.extend({ startedAt: time, lastSeenAt: time }),
    sql`SELECT id, hostname, pid, machine, processes, queues, ${ONLINE} AS online, spare_mb AS "spareMb",
        ${puzzlesOf(BUSY)} AS current, ${puzzlesOf(SUSPENDED)} AS suspended,
        solvers_fault AS "solversFault", started_at AS "startedAt", last_seen_at AS "lastSeenAt"
      FROM workers ORDER BY online DESC, started_at, id`,
  );
}

/** Lets runs name these solvers, from now on. */
export async function declareSolvers(database: Database, solvers: readonly SolverInfo[]): Promise<void> {
  for (const { kind, name, version, description, options, takesSeed, takesRevision } of solvers) {
    const update = { version, description, options, takesSeed, takesRevision };
    const where = { kind_name: { kind, name } };
    await database.prisma.externalSolver.upsert({ where, create: { kind, name, ...update }, update });
  }
}

export async function listDeclaredSolvers(database: Database): Promise<SolverInfo[]> {
  const declared = await database.prisma.externalSolver.findMany({ orderBy: [{ kind: "asc" }, { name: "asc" }] });
  return declared.map((solver) =>
    SolverInfo.parse({ ...solver, default: false, external: true, improves: false, takesThreads: false }),
  );
}
