// The solvers that there are, and the settings that a request for one of them comes to.

import { isRange, isRevision, Refusal, RUN_DEFAULTS, type RunSettings, type SolverInfo } from "@solveyard/contracts";
import type { Measure, Registry } from "@solveyard/solver";
import { type ExternalSolver, hasPlaceholder } from "./external/index.ts";
import { type DeclaredOption, describeOptions, resolveDeclaredOptions } from "./external/options.ts";
import { solverVersionOf } from "./versions.ts";

/** All that a server may know of a user's program. The command and the repository's address stay with the worker. */
export function describeExternal(solver: ExternalSolver): SolverInfo {
  const { kind, name, version, description } = solver;
  return {
    kind,
    name,
    version,
    description,
    default: false,
    external: true,
    options: describeOptions(solver.options),
    takesSeed: hasPlaceholder(solver, "seed"),
    takesThreads: false,
    takesRevision: solver.source !== undefined,
    improves: false,
  };
}

/** Every solver, by kind: the built-in ones, and then the users' own. */
export function listSolvers(registry: Registry, externals: readonly SolverInfo[]): SolverInfo[] {
  return registry.kinds.flatMap((kind) => [
    ...kind.solvers.map(({ name, description, options, startsFrom, usesThreads }, at) => ({
      kind: kind.name,
      name,
      version: solverVersionOf(registry, kind.name),
      description,
      default: at === 0,
      external: false,
      options,
      takesSeed: true,
      takesThreads: usesThreads === true,
      takesRevision: false,
      improves: startsFrom !== undefined,
    })),
    ...externals.filter((external) => external.kind === kind.name),
  ]);
}

/** For a solver that improves a known solution: the measure by which the one that it starts from is chosen. */
export function startingMeasure(
  registry: Registry,
  kind: string,
  { solver, options }: RunSettings,
): Measure | undefined {
  return registry
    .find(kind)
    ?.solvers.find(({ name }) => name === solver)
    ?.startsFrom?.(options);
}

function threadsFault({ name, kind }: SolverInfo, solvers: readonly SolverInfo[]): string {
  const able = solvers.filter(({ takesThreads }) => takesThreads).map((solver) => solver.name);
  const others = able.length > 0 ? `the ${kind} solvers that can: ${able.join(", ")}` : `no ${kind} solver can`;
  return `${name} cannot use more than one thread (${others})`;
}

function settingsFault(solver: SolverInfo, settings: RunSettings, solvers: readonly SolverInfo[]): string | null {
  const { race, threads, revision } = settings;
  if (threads > 1 && !solver.takesThreads) return threadsFault(solver, solvers);
  if (race > 1 && !solver.takesSeed) return `a race needs seeds, and the command of ${solver.name} has no {seed}`;
  if (revision === null) return null;
  if (!solver.takesRevision) return `${solver.name} is not built from a git repository, so it takes no revision`;
  if (isRange(revision)) return `"${revision}" is a range, and a run has one commit: submit it as an experiment`;
  return isRevision(revision) ? null : `"${revision}" is no revision: give a branch, a tag or a commit`;
}

/** Checks what a user asked for, and fills in every default, so that the settings say all that was run. */
export function settle(
  registry: Registry,
  kind: string,
  asked: Partial<RunSettings>,
  externals: readonly SolverInfo[],
): { solver: SolverInfo; settings: RunSettings } {
  const solvers = listSolvers(registry, externals).filter((solver) => solver.kind === kind);
  const solver = asked.solver === undefined ? solvers[0] : solvers.find(({ name }) => name === asked.solver);
  if (!solver) {
    const known = solvers.map(({ name }) => name).join(", ");
    throw new Refusal("invalid", `unknown ${kind} solver "${asked.solver}" (the solvers: ${known})`);
  }
  const resolved = resolveDeclaredOptions(solver.options as readonly DeclaredOption[], asked.options ?? {});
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
    threads: asked.threads ?? RUN_DEFAULTS.threads,
    revision: asked.revision || (solver.takesRevision ? "HEAD" : null),
  };
  const fault = settingsFault(solver, settings, solvers);
  if (fault !== null) throw new Refusal("invalid", fault);
  return { solver, settings };
}
