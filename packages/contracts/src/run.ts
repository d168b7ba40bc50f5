import { z } from "zod";
import { Id, IdInput, PageQuery, Timestamp, text } from "./common.ts";
import { DAY_MS } from "./limits.ts";
import { Status } from "./result.ts";

const MAX_REPEATS = 1000;
const LARGEST_SEED = 2 ** 32 - 1;
const LARGEST_MEMORY_MB = 2 ** 24;

export const RUN_DEFAULTS = { timeLimitMs: 10_000, memoryLimitMb: 2048, stateLimit: null, seed: 1, repeats: 1 };

const Options = z.record(text(100), z.union([text(1000), z.number(), z.boolean()]));

/** How to solve each puzzle of a run. */
export const RunSettings = z.object({
  solver: text(100),
  options: Options,
  timeLimitMs: z.number().positive().max(DAY_MS).describe("CPU time for each puzzle"),
  memoryLimitMb: z.number().positive().max(LARGEST_MEMORY_MB),
  stateLimit: z.number().int().positive().nullable(),
  seed: z.number().int().min(0).max(LARGEST_SEED),
  repeats: z.number().int().min(1).max(MAX_REPEATS),
});
export type RunSettings = z.infer<typeof RunSettings>;

export const RunChange = z.strictObject({
  label: text(200).nullable().optional(),
  tags: z.array(text(200).min(1)).max(50).optional(),
});
export type RunChange = z.infer<typeof RunChange>;

export const RetryRequest = z.strictObject({ ...RunSettings.partial().shape, ...RunChange.shape });
export type RetryRequest = z.infer<typeof RetryRequest>;

export const RunRequest = RetryRequest.extend({ collectionId: IdInput });
export type RunRequest = z.input<typeof RunRequest>;

export const RunState = z.enum(["queued", "running", "finished", "cancelled"]);
export type RunState = z.infer<typeof RunState>;

export const Run = z.object({
  id: Id,
  collectionId: Id,
  collectionName: z.string(),
  kind: z.string(),
  parentId: Id.nullable().describe("The run whose leftovers this one retries"),
  label: z.string().nullable(),
  tags: z.array(z.string()),
  ...RunSettings.shape,
  solverVersions: z.array(z.string()).describe("Every version that made one of its results"),
  machines: z.array(z.string()),
  state: RunState,
  waiting: z.string().nullable().describe("Why an unfinished run is making no progress"),
  incomplete: z.boolean().describe("It is unfinished or cancelled, or has error results"),
  total: z.number(),
  done: z.number().describe("The sum of the counts"),
  counts: z.record(Status, z.number()),
  cpuMs: z.number().describe("Over all results"),
  decidedCpuMs: z.number().describe("Over solved and unsolvable results"),
  explored: z.number(),
  createdAt: Timestamp,
  startedAt: Timestamp.nullable(),
  finishedAt: Timestamp.nullable(),
});
export type Run = z.infer<typeof Run>;

export const RunQuery = PageQuery.extend({
  collectionId: IdInput.optional(),
  state: RunState.optional(),
  tag: text(200).optional(),
});
export type RunQuery = z.output<typeof RunQuery>;

export function hasEnded(run: Pick<Run, "state">): boolean {
  return run.state === "finished" || run.state === "cancelled";
}
