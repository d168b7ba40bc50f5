// The versions of the kinds' own solvers.
import type { Registry } from "@solveyard/solver";

/** The build fills this in with a digest of each kind's compiled code. */
declare const BUILT_SOLVER_VERSIONS: Record<string, string> | undefined;

export function solverVersionOf(registry: Registry, kind: string): string {
  const plugIn = registry.plugIn(kind);
  if (plugIn) return plugIn.version;
  return (typeof BUILT_SOLVER_VERSIONS === "object" && BUILT_SOLVER_VERSIONS[kind]) || "unbuilt";
}
