// The solvers and the workers that a server has.
import { z } from "zod";
import { Id, Timestamp } from "./common.ts";
import { SearchedPuzzle } from "./searches.ts";

export const SolverOption = z.object({
  name: z.string(),
  description: z.string(),
  type: z.enum(["boolean", "integer", "number", "choice", "word"]),
  default: z.union([z.string(), z.number(), z.boolean()]),
  min: z.number().optional(),
  max: z.number().optional(),
  choices: z.array(z.string()).readonly().optional(),
});

export const SolverInfo = z.object({
  kind: z.string(),
  name: z.string(),
  version: z.string(),
  description: z.string(),
  default: z.boolean(),
  external: z.boolean().describe("A user's own program, which only some workers have"),
  options: z.array(SolverOption).readonly(),
  takesSeed: z.boolean().describe("It is given the seed, so it can be raced"),
  takesThreads: z.boolean().describe("It can share one search among several threads"),
  takesRevision: z.boolean().describe("It is built from a git repository, at the revision that a run names"),
  improves: z.boolean().describe("It starts from the best known solution"),
});
export type SolverInfo = z.infer<typeof SolverInfo>;

const Searches = z.array(SearchedPuzzle.extend({ runId: Id, collectionId: Id }));

export const WorkerInfo = z.object({
  id: z.string(),
  hostname: z.string(),
  pid: z.number(),
  machine: z.string(),
  processes: z.number(),
  queues: z.array(z.string()),
  online: z.boolean(),
  current: Searches.describe("For each busy solver process, the first puzzle whose result is not stored yet"),
  suspended: Searches.describe("The long searches that have given way to other runs, or whose run is paused"),
  spareMb: z.number().describe("The memory that one more search could take"),
  solversFault: z
    .string()
    .nullable()
    .describe("Why its solver configuration is broken. The last good one stays in use"),
  startedAt: Timestamp,
  lastSeenAt: Timestamp,
});
export type WorkerInfo = z.infer<typeof WorkerInfo>;
