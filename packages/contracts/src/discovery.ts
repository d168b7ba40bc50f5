import { z } from "zod";
import { Id, Timestamp } from "./common.ts";

export const SolverOption = z.object({
  name: z.string(),
  description: z.string(),
  type: z.enum(["boolean", "integer", "number", "choice"]),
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
});
export type SolverInfo = z.infer<typeof SolverInfo>;

export const WorkerInfo = z.object({
  id: z.string(),
  hostname: z.string(),
  pid: z.number(),
  machine: z.string(),
  processes: z.number(),
  queues: z.array(z.string()),
  online: z.boolean(),
  current: z
    .array(z.object({ runId: Id, collectionId: Id, position: z.number(), title: z.string().nullable() }))
    .describe("For each busy solver process, the first puzzle whose result is not stored yet"),
  startedAt: Timestamp,
  lastSeenAt: Timestamp,
});
export type WorkerInfo = z.infer<typeof WorkerInfo>;
