// What the library's functions share: a collection, the checks of their options, and the scripts of their processes.
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { Refusal } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import type { Kind, Registry } from "@solveyard/solver";
import { z } from "zod";

export interface Collection {
  kind: Kind;
  entries: ReadEntry[];
  /** The kinds that were known when it was read. */
  registry: Registry;
}

/** The build puts these scripts beside the library. */
export const PROGRAMS = {
  solver: fileURLToPath(new URL("solver-process.js", import.meta.url)),
  study: fileURLToPath(new URL("study-process.js", import.meta.url)),
};

export const JOBS = z.int().min(1).default(availableParallelism());
export const ON_WARNING = z.custom<(message: string) => void>((value) => typeof value === "function").optional();
export const SIGNAL = z.instanceof(AbortSignal).optional();

/** Refuses an option that is wrong or unknown. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.strict().safeParse(options);
  if (!parsed.success) throw new Refusal("invalid", z.prettifyError(parsed.error));
  return parsed.data as z.output<Schema>;
}

export function warnProcess(message: string): void {
  process.emitWarning(message);
}
