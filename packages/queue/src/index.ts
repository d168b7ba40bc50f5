// BullMQ on either backend, and the upkeep that every service process runs.
export { postgresBackend, redisBackend } from "./backend.ts";
export { every, type Loop } from "./every.ts";
export { type Consumer, JobQueues } from "./queues.ts";
export { startUpkeep } from "./upkeep.ts";
