import { Refusal, RUN_DEFAULTS, type RunSettings, type SolverInfo } from "@solveyard/contracts";
import { KINDS, resolveOptions } from "@solveyard/solver";
import { solverVersionOf } from "./versions.ts";

export type DeclaredSolver = Pick<SolverInfo, "kind" | "name" | "version" | "description">;

/** Every solver, by kind: the built-in ones, and then the users' own. */
export function listSolvers(externals: readonly DeclaredSolver[]): SolverInfo[] {
  return KINDS.flatMap((kind) => [
    ...kind.solvers.map(({ name, description, options }, at) => {
      const version = solverVersionOf(kind.name);
      return { kind: kind.name, name, version, description, default: at === 0, external: false, options };
    }),
    ...externals
      .filter((external) => external.kind === kind.name)
      .map(({ name, version, description }) => {
        return { kind: kind.name, name, version, description, default: false, external: true, options: [] };
      }),
  ]);
}

/** Checks what a user asked for, and fills in every default, so that the settings say all that was run. */
export function settle(
  kind: string,
  asked: Partial<RunSettings>,
  externals: readonly DeclaredSolver[],
): { solver: SolverInfo; settings: RunSettings } {
  const solvers = listSolvers(externals).filter((solver) => solver.kind === kind);
  const solver = asked.solver === undefined ? solvers[0] : solvers.find(({ name }) => name === asked.solver);
  if (!solver) {
    const known = solvers.map(({ name }) => name).join(", ");
    throw new Refusal("invalid", `unknown ${kind} solver "${asked.solver}" (the solvers: ${known})`);
  }
  const specs = KINDS.find(({ name }) => name === kind)?.solvers.find(({ name }) => name === solver.name)?.options;
  const resolved = resolveOptions(specs ?? [], asked.options ?? {});
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  const settings: RunSettings = {
    solver: solver.name,
    options: resolved.options,
    timeLimitMs: asked.timeLimitMs ?? RUN_DEFAULTS.timeLimitMs,
    memoryLimitMb: asked.memoryLimitMb ?? RUN_DEFAULTS.memoryLimitMb,
    stateLimit: asked.stateLimit ?? RUN_DEFAULTS.stateLimit,
    seed: asked.seed ?? RUN_DEFAULTS.seed,
    repeats: asked.repeats ?? RUN_DEFAULTS.repeats,
    race: asked.race ?? RUN_DEFAULTS.race,
    revision: asked.revision ?? RUN_DEFAULTS.revision,
  };
  return { solver, settings };
}
