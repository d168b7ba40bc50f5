// The background work of every service process: repairing and sharing out the work, and clearing away what was deleted.
import { type Database, expireBin, measureDiskUse, purgeDeleted, reclaimSpace } from "@solveyard/store";
import { rankRuns } from "@solveyard/store/best";
import { forgetNeedlessTasks, settingAside, type TaskRunner } from "@solveyard/store/tasks";
import {
  countLoss,
  expireLeases,
  forgetEndedWork,
  forgetLostWorkers,
  reissueJob,
  reshare,
  takeJobsToCheck,
} from "@solveyard/store/work";
import { every, type Loop } from "./every.ts";
import type { JobQueues } from "./queues.ts";

const REPAIR_MS = 1000;
const TIDY_MS = 3000;

/** After the database has been away, living workers get this long to renew their leases. */
const RENEWAL_GRACE_MS = 3000;

/** A purge of this many steps has freed enough to be worth a vacuum. */
const STEPS_WORTH_RECLAIMING = 10;

/** A queued slice's job that is not waiting is lost, or failed before its slice was leased. */
async function replaceLostJobs(database: Database, queues: JobQueues): Promise<void> {
  for (const ticket of await takeJobsToCheck(database)) {
    if (await queues.isWaiting(ticket)) continue;
    const tickets = await reissueJob(database, ticket);
    const reissued = tickets.find(({ sliceId }) => sliceId === ticket.sliceId);
    if ((await queues.enqueue(tickets)) && reissued) await countLoss(database, reissued);
  }
}

async function tidy(database: Database, signal: AbortSignal, runTask: TaskRunner): Promise<void> {
  await expireBin(database);
  await forgetLostWorkers(database);
  await forgetEndedWork(database);
  await forgetNeedlessTasks(database);
  const steps = await purgeDeleted(database, signal, runTask);
  if (!signal.aborted && steps >= STEPS_WORTH_RECLAIMING) await reclaimSpace(database);
  await measureDiskUse(database, signal, runTask);
}

/** Re-queues whatever is unfinished and has no live job, and if it `tidies`, ranks runs and clears away what was deleted. */
export function startUpkeep(
  database: Database,
  queues: JobQueues,
  onError: (error: Error) => void,
  tidies = true,
): Loop {
  let trustLeasesFrom = performance.now() + RENEWAL_GRACE_MS;
  async function repair(): Promise<void> {
    try {
      if (performance.now() > trustLeasesFrom) await queues.enqueue(await expireLeases(database));
      await queues.enqueue(await reshare(database));
    } catch (error) {
      trustLeasesFrom = performance.now() + RENEWAL_GRACE_MS;
      throw error;
    }
    await replaceLostJobs(database, queues);
  }
  const loops = [
    every(REPAIR_MS, repair, onError),
    // Another process may bring new measures, and a restore brings the backup's.
    every(REPAIR_MS, () => database.kinds.enrol(database.bulk), onError),
  ];
  if (tidies) {
    const runTask = settingAside(database, onError);
    loops.push(every(TIDY_MS, (signal) => tidy(database, signal, runTask), onError));
    loops.push(every(TIDY_MS, (signal) => rankRuns(database, { signal }, runTask), onError));
  }
  return { stop: async () => void (await Promise.all(loops.map((loop) => loop.stop()))) };
}
