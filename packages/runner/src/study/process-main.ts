// The entry of a process that analyses or generates puzzles.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { loadKinds } from "@solveyard/intake/plug-ins";
import type { Registry } from "@solveyard/solver";
import { JOBS } from "./jobs.ts";
import type { Order } from "./pool.ts";

let registry: Registry | undefined;

/**
 * The pool's one task.
 * @public
 */
export default async function work({ kindFiles, name, job }: Order): Promise<unknown> {
  registry ??= await loadKinds(BUILT_IN, kindFiles);
  return JOBS[name](registry, job as never);
}
