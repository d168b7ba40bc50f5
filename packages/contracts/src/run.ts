// A run, and the requests that start, change and list runs.
import { z } from "zod";
import { Id, IdInput, InBin, PageQuery, Timestamp, text } from "./common.ts";
import { Status } from "./result-fields.ts";
import { RunSettings } from "./settings.ts";

const MAX_PROCESSES = 100_000;

/** How a run shares the workers with its owner's other runs. */
const Scheduling = z.object({
  priority: z.enum(["low", "normal", "high"]),
  maxProcesses: z.number().int().min(1).max(MAX_PROCESSES).nullable().describe("The most that work on it at once"),
});

export const RunChange = z.strictObject({
  label: text(200).nullable().optional(),
  tags: z.array(text(200).min(1)).max(50).optional(),
  ...Scheduling.partial().shape,
});
export type RunChange = z.infer<typeof RunChange>;

export const RetryRequest = z.strictObject({
  ...RunSettings.partial().shape,
  ...RunChange.shape,
  positions: z
    .union([z.string(), z.array(z.union([z.number(), z.string()]))], {
      error: 'must be a list, or text such as "1-10,25"',
    })
    .optional()
    .describe('Only these puzzles: a list of positions, or text such as "1-10,25"'),
  unsolved: z.boolean().optional().describe("Only the puzzles with no known answer"),
});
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
  owner: z.string().nullable(),
  collectionSize: z.number().describe("Its collection's distinct, valid puzzles. An import answers for them all"),
  origin: z.enum(["solved", "imported"]),
  selection: z
    .enum(["all", "retry", "positions", "unsolved", "answers", "stored"])
    .describe("How its puzzles were chosen. `answers` is an import, and `stored` the solutions in the uploaded files"),
  parentId: Id.nullable().describe("The run whose leftovers this one retries"),
  experimentId: Id.nullable(),
  baseline: z.boolean().describe("Its collection has pinned it"),
  label: z.string().nullable(),
  tags: z.array(z.string()),
  ...RunSettings.shape,
  ...Scheduling.shape,
  solverVersions: z.array(z.string()).describe("Every version that made one of its results"),
  machines: z.array(z.string()),
  state: RunState,
  paused: z.boolean(),
  pausedAt: Timestamp.nullable().describe("When the pause began that it is in, or that it ended in"),
  pausedMs: z.number().describe("The time since its start that it has spent in earlier pauses and in the bin"),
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
  deletedAt: Timestamp.nullable().describe("When it went to the bin"),
});
export type Run = z.infer<typeof Run>;

export const RunQuery = PageQuery.extend({
  ids: z
    .string()
    .transform((ids) => ids.split(",").map((id) => IdInput.parse(id.trim())))
    .optional()
    .describe("Only these runs, with commas between them"),
  collectionId: IdInput.optional(),
  parentId: IdInput.optional(),
  experimentId: IdInput.optional(),
  state: RunState.optional(),
  kind: text(40).optional(),
  owner: text(200).optional(),
  tag: text(200).optional(),
  q: text(200).optional().describe("An id, or part of a run's name, a tag, a solver's name or a collection's name"),
  deleted: InBin,
});
export type RunQuery = z.output<typeof RunQuery>;
