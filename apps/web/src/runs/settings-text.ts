// A run's settings in a few words, so that two runs which differ never read alike in a list.
import type { Run, SolverInfo } from "@solveyard/contracts";
import { bytes, count, duration } from "../lib/format.ts";
import { DEFAULT_SETTINGS } from "../submit/settings.ts";

/** The options that differ from their solver's defaults. For a solver that is gone, that is all of them. */
export function changedOptions(run: Pick<Run, "kind" | "solver" | "options">, solvers: SolverInfo[]): string[] {
  const declared = solvers.find(({ kind, name }) => kind === run.kind && name === run.solver)?.options ?? [];
  return Object.entries(run.options)
    .filter(([name, value]) => declared.find((option) => option.name === name)?.default !== value)
    .map(([name, value]) => `${name}=${value}`);
}

/** The solver and its time limit, then whatever else is not at its default. */
export function settingsText(run: Run, solvers: SolverInfo[]): string {
  const parts = [
    run.solver,
    duration(run.timeLimitMs),
    run.stateLimit !== null && `${count(run.stateLimit)} states`,
    run.memoryLimitMb !== DEFAULT_SETTINGS.memoryLimitMb && bytes(run.memoryLimitMb * 2 ** 20),
    ...changedOptions(run, solvers),
    run.seed !== DEFAULT_SETTINGS.seed && `seed ${run.seed}`,
    run.repeats > 1 && `${count(run.repeats)} repeats`,
    run.parentId && `retry of run ${run.parentId}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
