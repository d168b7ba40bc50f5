export { postgresBackend, redisBackend } from "./backend.ts";
export { every, type Loop } from "./every.ts";
export { JobQueues } from "./queues.ts";
export { startUpkeep } from "./upkeep.ts";
