// Opens the queue that the settings name: Redis, or else the store's own database.
import { BUILT_IN_QUEUE, Refusal } from "@solveyard/contracts";
import { JobQueues, postgresBackend, redisBackend } from "@solveyard/queue";
import type { Database } from "@solveyard/store";

const NO_PRIVILEGE = "42501";

function explainMissingRight(error: NodeJS.ErrnoException): never {
  if (error.code !== NO_PRIVILEGE) throw error;
  const advice = "run `solveyard migrate` as the owner, and grant this role the use of the schema bullmq";
  throw new Refusal("invalid", `this role may not make or use the queue's tables (${error.message}): ${advice}`);
}

export async function openQueues(database: Database, onError: (error: Error) => void): Promise<JobQueues> {
  const { REDIS_URL } = process.env;
  if (REDIS_URL) return new JobQueues(await redisBackend(REDIS_URL, onError), onError);
  const backend = await postgresBackend(database).catch(explainMissingRight);
  // BullMQ makes a sequence for a queue's first job. Asking for an id makes it now, while the role may be one that can.
  await database.pool.query("SELECT bullmq.next_job_id($1)", [BUILT_IN_QUEUE]).catch(async (error) => {
    await backend.close();
    explainMissingRight(error);
  });
  return new JobQueues(backend, onError);
}
