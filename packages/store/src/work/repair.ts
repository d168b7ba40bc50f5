// What the repair pass needs of the store. Every step skips locked rows, so any number of processes may run it at once.
// No retry is endless: a slice whose leases keep running out, or whose jobs keep getting lost, ends in error results.
import { resultData, type SliceJob, type Ticket } from "@solveyard/contracts";
import { fromNow, type Sql, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { commitSlice, halveSlice } from "./commit.ts";
import { dispatch, IS_ACTIVE, JOB_CHECK_MS, TICKET, TicketRow } from "./dispatch.ts";
import { cutShort } from "./kept.ts";
import { LEASES, Lease, listTasks } from "./leases.ts";

const SLICES_PER_PASS = 500;

/** A slice whose lease has run out this often may hold a puzzle that takes whole workers down, so it is halved. */
const ATTEMPTS_BEFORE_HALVING = 3;

/** When a single puzzle's lease has run out this often, it becomes an error. */
const MAX_ATTEMPTS = 5;

/** So do a slice's puzzles, when the queue has taken and then lost its job this often in a row. */
const MAX_LOSSES = 10;

function overdue(state: string): Sql {
  return sql`SELECT id FROM slices WHERE state = ${state} AND expires_at < now()
      AND EXISTS (SELECT FROM runs WHERE runs.id = run_id AND ${IS_ACTIVE})
    ORDER BY expires_at LIMIT ${SLICES_PER_PASS} FOR UPDATE SKIP LOCKED`;
}

/** Gives the repair pass itself a short lease on these slices, which voids any other. */
function seize(database: Database, which: Sql, attempts: Sql): Promise<Lease[]> {
  return database.bulk.rows(
    Lease,
    sql`WITH taken AS (
        UPDATE slices SET state = 'leased', epoch = epoch + 1, attempts = ${attempts}, worker_id = NULL, long_search = false,
          expires_at = ${fromNow(JOB_CHECK_MS)}
        WHERE ${which} RETURNING *)
      ${LEASES}`,
  );
}

/** This never reads a puzzle, since reading it may be the very thing that fails. */
async function giveUp(database: Database, lease: Lease, message: string): Promise<Ticket[]> {
  const results = (await listTasks(database, lease)).map(({ position, repeat, hash, message: fault }, at) => {
    const data = resultData(hash === null ? { status: "invalid", message: fault } : { status: "error", message });
    return at === 0 && lease.kept ? cutShort(lease.kept, { status: "error", message }) : { position, repeat, data };
  });
  return (await commitSlice(database, { lease, results })) ?? [];
}

/** Takes slices from workers that have failed on them or gone quiet, and gives the jobs that follow from that. */
export async function expireLeases(database: Database): Promise<Ticket[]> {
  const tickets: Ticket[] = [];
  for (const lease of await seize(database, sql`id IN (${overdue("leased")})`, sql`attempts + 1`)) {
    const { attempts, first, end } = lease;
    if (attempts >= ATTEMPTS_BEFORE_HALVING && end - first > 1) {
      await halveSlice(database, lease, ATTEMPTS_BEFORE_HALVING - 1);
    } else if (attempts >= MAX_ATTEMPTS) {
      tickets.push(
        ...(await giveUp(database, lease, `${attempts} workers in turn failed, died or fell silent on this puzzle`)),
      );
    } else {
      tickets.push(...((await commitSlice(database, { lease, results: [] })) ?? []));
    }
  }
  return tickets;
}

/** The jobs that have been queued for so long that somebody should see whether the queue still has them. */
export function takeJobsToCheck(database: Database): Promise<Ticket[]> {
  return database.bulk.rows(
    TicketRow,
    sql`UPDATE slices SET expires_at = ${fromNow(JOB_CHECK_MS)} WHERE id IN (${overdue("queued")}) RETURNING ${TICKET}`,
  );
}

function isStillQueued({ sliceId, epoch }: SliceJob): Sql {
  return sql`id = ${sliceId} AND epoch = ${epoch} AND state = 'queued'`;
}

/** Gives a new job for one that is lost, unless its slice has moved on meanwhile, or has lost too many. */
export async function reissueJob(database: Database, job: SliceJob): Promise<Ticket[]> {
  const [hopeless] = await seize(database, sql`${isStillQueued(job)} AND losses >= ${MAX_LOSSES}`, sql`attempts`);
  if (hopeless) return giveUp(database, hopeless, `this puzzle's job failed or was lost ${MAX_LOSSES} times in a row`);
  return database.bulk.rows(
    TicketRow,
    sql`UPDATE slices SET epoch = epoch + 1 WHERE ${isStillQueued(job)} RETURNING ${TICKET}`,
  );
}

/** Call once the queue has taken a reissued job. A queue that is down or full takes none, and that is no puzzle's fault. */
export async function countLoss(database: Database, job: SliceJob): Promise<void> {
  await database.bulk.run(sql`UPDATE slices SET losses = losses + 1 WHERE ${isStillQueued(job)}`);
}

/** Shares the processes out anew, as the time that runs have had changes, and as workers come and go. */
export function reshare(database: Database): Promise<Ticket[]> {
  return database.bulkTransaction((bulk) => dispatch(bulk));
}
