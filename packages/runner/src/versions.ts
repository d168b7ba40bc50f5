// The versions of the built-in solvers.

/** The build fills this in with a digest of each kind's compiled code. */
declare const BUILT_SOLVER_VERSIONS: Record<string, string> | undefined;

export function solverVersionOf(kind: string): string {
  return (typeof BUILT_SOLVER_VERSIONS === "object" && BUILT_SOLVER_VERSIONS[kind]) || "unbuilt";
}
