import type { Run } from "@solveyard/contracts";

/** Options that change what counts as a solution. Each matters only for a puzzle that starts solved. */
const RULE_OPTIONS = ["circular"];

export type ComparedRun = Pick<
  Run,
  | "id"
  | "solver"
  | "solverVersions"
  | "options"
  | "seed"
  | "timeLimitMs"
  | "memoryLimitMb"
  | "stateLimit"
  | "machines"
  | "state"
  | "done"
  | "total"
  | "counts"
> & { external: boolean };

/** Two runs, and what they share. That settles which differences between them mean anything. */
export interface Setting {
  base: ComparedRun;
  head: ComparedRun;
  sameSolver: boolean;
  /** One solver version, options and seed: both walk the same states, though maybe not equally far. */
  sameSearch: boolean;
  /** The same search within the same limits. */
  identical: boolean;
  sameRules: boolean;
  likeMachines: boolean;
}

/** With several in a run, one puzzle may have met a different one in each run. */
function oneAndTheSame(base: string[], head: string[]): boolean {
  return base.length === 1 && head.length === 1 && base[0] === head[0];
}

export function settingOf(base: ComparedRun, head: ComparedRun): Setting {
  const sameSolver = base.solver === head.solver;
  const sameOptions = Object.keys({ ...base.options, ...head.options }).every(
    (name) => base.options[name] === head.options[name],
  );
  const sameSearch =
    sameSolver && sameOptions && base.seed === head.seed && oneAndTheSame(base.solverVersions, head.solverVersions);
  const sameLimits =
    base.timeLimitMs === head.timeLimitMs &&
    base.memoryLimitMb === head.memoryLimitMb &&
    base.stateLimit === head.stateLimit;
  return {
    base,
    head,
    sameSolver,
    sameSearch,
    identical: sameSearch && sameLimits,
    sameRules: RULE_OPTIONS.every((name) => Boolean(base.options[name]) === Boolean(head.options[name])),
    likeMachines: oneAndTheSame(base.machines, head.machines),
  };
}

export function timeDecides(setting: Setting): boolean {
  return setting.likeMachines && !setting.sameSearch;
}

export function exploredDecides(setting: Setting): boolean {
  return setting.sameSolver && !setting.sameSearch;
}
