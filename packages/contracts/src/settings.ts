// How each puzzle of a run is solved. `solve` takes the same settings.
import { z } from "zod";
import { text } from "./common.ts";
import { DAY_MS } from "./limits.ts";

const MAX_REPEATS = 1000;
const MAX_RACE = 64;
const MAX_THREADS = 32;
const LARGEST_SEED = 2 ** 32 - 1;
const LARGEST_MEMORY_MB = 2 ** 24;

export const RunSettings = z.object({
  solver: text(100),
  options: z.record(text(100), z.union([text(1000), z.number(), z.boolean()])),
  timeLimitMs: z.number().positive().max(DAY_MS, "must be at most a day").describe("CPU time for each puzzle"),
  memoryLimitMb: z.number().positive().max(LARGEST_MEMORY_MB),
  stateLimit: z.number().int().positive().nullable(),
  seed: z.number().int().min(0).max(LARGEST_SEED),
  repeats: z.number().int().min(1).max(MAX_REPEATS),
  race: z.number().int().min(1).max(MAX_RACE).describe("How many seeds try each puzzle side by side"),
  threads: z.number().int().min(1).max(MAX_THREADS).describe("How many threads share each search, and its limits"),
  revision: text(200).nullable().describe("The git revision of an external solver that declares a source"),
});
export type RunSettings = z.infer<typeof RunSettings>;

/** The start of the warning on a result whose solver gave no count of explored states. */
export const UNCOUNTED = "no states were counted, so no state limit can apply";
