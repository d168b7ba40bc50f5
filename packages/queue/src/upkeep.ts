import {
  type Database,
  expireBin,
  expireLeases,
  fillWindows,
  forgetLostWorkers,
  purgeStep,
  reclaimSpace,
  reissueJob,
  takeJobsToCheck,
} from "@solveyard/store";
import { every, type Loop } from "./every.ts";
import type { JobQueues } from "./queues.ts";

const REPAIR_MS = 1000;
const TIDY_MS = 3000;

/** After the database has been away, living workers get this long to renew their leases. */
const RENEWAL_GRACE_MS = 3000;

/** A purge of this many steps has freed enough to be worth a vacuum. */
const STEPS_WORTH_RECLAIMING = 10;

/** A queued slice's job that is not waiting is lost, failed, or held by a worker that cannot get to it. */
async function replaceLostJobs(database: Database, queues: JobQueues): Promise<void> {
  for (const ticket of await takeJobsToCheck(database)) {
    if (!(await queues.isWaiting(ticket))) await queues.enqueue(await reissueJob(database, ticket));
  }
}

async function tidy(database: Database, signal: AbortSignal): Promise<void> {
  await expireBin(database);
  await forgetLostWorkers(database);
  let steps = 0;
  while (!signal.aborted && (await purgeStep(database))) steps++;
  if (!signal.aborted && steps >= STEPS_WORTH_RECLAIMING) await reclaimSpace(database);
}

/** Re-queues whatever is unfinished and has no live job, and clears away what was deleted. */
export function startUpkeep(database: Database, queues: JobQueues, onError: (error: Error) => void): Loop {
  let trustLeasesFrom = performance.now() + RENEWAL_GRACE_MS;
  async function repair(): Promise<void> {
    try {
      if (performance.now() > trustLeasesFrom) await queues.enqueue(await expireLeases(database));
      await queues.enqueue(await fillWindows(database));
    } catch (error) {
      trustLeasesFrom = performance.now() + RENEWAL_GRACE_MS;
      throw error;
    }
    await replaceLostJobs(database, queues);
  }
  const loops = [every(REPAIR_MS, repair, onError), every(TIDY_MS, (signal) => tidy(database, signal), onError)];
  return { stop: async () => void (await Promise.all(loops.map((loop) => loop.stop()))) };
}
