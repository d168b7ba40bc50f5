import type { SignedFinding, Ticket } from "@solveyard/contracts";
import { type Database, fromNow, rows, sql } from "./database.ts";
import type { SqlClient } from "./direct.ts";
import { dispatch, JOB_CHECK_MS, lockRun } from "./dispatch.ts";
import type { Lease, StoredTask } from "./leases.ts";

export interface Commit {
  lease: Lease;
  /** The slice's first tasks, and their findings. */
  tasks: readonly Pick<StoredTask, "position" | "repeat">[];
  findings: readonly SignedFinding[];
  machine: string;
  /** How many further tasks the worker holds on to. The rest of the slice goes back to the run. */
  kept: number;
  /** What the run's next slices should get, if this one has shown anything about that. */
  sliceSize: number | null;
}

/** Takes the lease's slice out of the table, which shows that the lease was still good. */
async function removeSlice(client: SqlClient, { sliceId, epoch, first, end }: Lease): Promise<boolean> {
  const removed = await client.$executeRaw`
    DELETE FROM slices WHERE id = ${sliceId} AND epoch = ${epoch} AND first_task = ${first} AND end_task = ${end}`;
  return removed > 0;
}

async function narrowSlice(client: SqlClient, lease: Lease, first: number, end: number): Promise<boolean> {
  const narrowed = await client.$executeRaw`
    UPDATE slices SET first_task = ${first}, end_task = ${end}
    WHERE id = ${lease.sliceId} AND epoch = ${lease.epoch} AND first_task = ${lease.first} AND end_task = ${lease.end}`;
  return narrowed > 0;
}

/** Leaves out the nulls, which Postgres would have to parse, and gives times in microseconds. */
function recordOf(task: Commit["tasks"][number], finding: SignedFinding): object {
  return {
    position: task.position,
    repeat: task.repeat,
    status: finding.status,
    limit_hit: finding.limit ?? undefined,
    message: finding.message ?? undefined,
    solution: finding.solution ?? undefined,
    moves: finding.moves ?? undefined,
    pushes: finding.pushes ?? undefined,
    steps: finding.steps ?? undefined,
    optimal: finding.optimal ?? undefined,
    explored: finding.explored ?? undefined,
    wall_us: Math.round(finding.wallMs * 1000),
    cpu_us: Math.round(finding.cpuMs * 1000),
    peak_bytes: finding.peakBytes ?? undefined,
    stats: finding.stats,
    warning: finding.warning ?? undefined,
    solver_version: finding.solverVersion,
  };
}

/** The counters move by what this statement really inserted, so they match the rows whatever is delivered twice. */
async function insertResults(client: SqlClient, { lease, tasks, findings, machine, sliceSize }: Commit): Promise<void> {
  const records = findings.map((finding, at) => recordOf(tasks[at], finding));
  await client.$executeRaw`
    WITH inserted AS (
      INSERT INTO results (run_id, position, repeat, status, limit_hit, message, solution, moves, pushes, steps, optimal,
        explored, wall_us, cpu_us, peak_bytes, stats, warning, solver_version, machine)
      SELECT ${lease.runId}::int, r.*, ${machine}::text
      FROM json_to_recordset(${JSON.stringify(records)}::text::json) AS r (
        "position" int, repeat int, status text, limit_hit text, message text, solution text, moves int, pushes int,
        steps int, optimal text, explored float8, wall_us bigint, cpu_us bigint, peak_bytes float8, stats json,
        warning text, solver_version text)
      ON CONFLICT DO NOTHING
      RETURNING status, cpu_us, explored, solver_version
    ), added AS (
      SELECT count(*) FILTER (WHERE status = 'solved') AS solved,
        count(*) FILTER (WHERE status = 'unsolvable') AS unsolvable,
        count(*) FILTER (WHERE status = 'gave-up') AS gave_up,
        count(*) FILTER (WHERE status = 'invalid') AS invalid,
        count(*) FILTER (WHERE status = 'error') AS error,
        coalesce(sum(cpu_us), 0) AS cpu_us,
        coalesce(sum(cpu_us) FILTER (WHERE status IN ('solved', 'unsolvable')), 0) AS decided_cpu_us,
        coalesce(sum(explored), 0) AS explored
      FROM inserted
    )
    UPDATE runs r SET solved = r.solved + a.solved, unsolvable = r.unsolvable + a.unsolvable,
      gave_up = r.gave_up + a.gave_up, invalid = r.invalid + a.invalid, error = r.error + a.error,
      cpu_us = r.cpu_us + a.cpu_us, decided_cpu_us = r.decided_cpu_us + a.decided_cpu_us,
      explored = r.explored + a.explored, slice_size = coalesce(${sliceSize}::int, r.slice_size),
      solver_versions = ARRAY(SELECT unnest(r.solver_versions) UNION SELECT solver_version FROM inserted ORDER BY 1),
      machines = ARRAY(SELECT unnest(r.machines) UNION SELECT ${machine}::text ORDER BY 1)
    FROM added a WHERE r.id = ${lease.runId}`;
  await client.$executeRaw`
    UPDATE runs SET state = 'finished', finished_at = now()
    WHERE id = ${lease.runId} AND solved + unsolvable + gave_up + invalid + error = total`;
}

/** Stores findings and gives the run's next jobs; or stores nothing and gives null, if the lease has been lost. */
export function commitSlice(database: Database, commit: Commit): Promise<Ticket[] | null> {
  const { lease, findings, kept } = commit;
  const next = lease.first + findings.length;
  return database.directTransaction(async (client) => {
    const run = await lockRun(client, lease.runId);
    if (!run) return null;
    if (!(await (kept > 0 ? narrowSlice(client, lease, next, next + kept) : removeSlice(client, lease)))) return null;
    if (findings.length > 0) await insertResults(client, commit);
    else if (commit.sliceSize)
      await client.$executeRaw`UPDATE runs SET slice_size = ${commit.sliceSize} WHERE id = ${run.id}`;
    if (next + kept < lease.end) {
      await client.$executeRaw`
        INSERT INTO slices (run_id, first_task, end_task, state) VALUES (${run.id}, ${next + kept}, ${lease.end}, 'pending')`;
    }
    return dispatch(client, { ...run, sliceSize: commit.sliceSize ?? run.sliceSize });
  });
}

/** Replaces a slice with its two halves, to close in on a puzzle that takes whole workers down. */
export function halveSlice(database: Database, lease: Lease, attempts: number): Promise<Ticket[]> {
  const middle = Math.floor((lease.first + lease.end) / 2);
  return database.directTransaction(async (client) => {
    const run = await lockRun(client, lease.runId);
    if (!run || !(await removeSlice(client, lease))) return [];
    return rows(
      client,
      sql`INSERT INTO slices (run_id, first_task, end_task, state, attempts, expires_at)
        SELECT ${run.id}::int, first_task, end_task, 'queued', ${attempts}::int, ${fromNow(JOB_CHECK_MS)}
        FROM (VALUES (${lease.first}::int, ${middle}::int), (${middle}::int, ${lease.end}::int)) half (first_task, end_task)
        RETURNING id AS "sliceId", epoch, ${run.queue}::text AS queue`,
    );
  });
}
