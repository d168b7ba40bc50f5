// The kinds that a solver process and its threads know.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import type { Registry } from "@solveyard/solver";

/** `files` are the modules of users' kinds. Their loader is slow to import, so it is left out when there are none. */
export async function registryWith(files: readonly string[]): Promise<Registry> {
  return files.length > 0 ? (await import("@solveyard/intake/plug-ins")).loadKinds(BUILT_IN, files) : BUILT_IN;
}
