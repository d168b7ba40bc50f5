// What two runs have in common by their settings, which decides what a difference between their results can mean.
import type { Run, Trust } from "@solveyard/contracts";
import type { Kind } from "@solveyard/solver";

/** All that analysis knows of a kind. The caller passes it in, so that no solver is bundled with this package. */
export type KindRules = Pick<Kind, "measures" | "ruleOptions">;

/** Imported answers and older result files do not say how they were made, so these settings may be null. */
type UnknownSetting = "options" | "seed" | "race" | "timeLimitMs" | "memoryLimitMb" | "stateLimit";
type KnownField = "id" | "kind" | "label" | "tags" | "solver" | "solverVersions" | "machines" | "repeats" | "threads";
type Progress = "state" | "incomplete" | "done" | "total" | "counts";

/** A stored run, or a file of results, whose `id` is then its name. */
export type RunFacts = Pick<Run, KnownField | Progress> &
  Partial<Pick<Run, "revision">> & { [Name in UnknownSetting]: Run[Name] | null };

export type Side = "base" | "head";

export interface Matchup extends Record<Side, RunFacts>, Trust {
  measures: readonly string[];
  /** Only then do explored states decide. A version is a label, since nobody sees all that a program loads. */
  sameSolver: boolean;
  sameRules: boolean;
  /** Only then does time decide. */
  likeMachines: boolean;
}

export function otherSide(side: Side): Side {
  return side === "base" ? "head" : "base";
}

/** With several in a run, one puzzle may have met a different one in each run. */
function oneAndTheSame(base: string[], head: string[]): boolean {
  return base.length <= 1 && base.length === head.length && base[0] === head[0];
}

/** A solver that lacks a rule's option plays with that rule switched off. */
export function haveSameRules({ ruleOptions = [] }: KindRules, one: RunFacts, other: RunFacts): boolean {
  return ruleOptions.every((name) => (one.options?.[name] ?? false) === (other.options?.[name] ?? false));
}

export function matchupOf(kind: KindRules, base: RunFacts, head: RunFacts, { trustClaims }: Trust = {}): Matchup {
  return {
    base,
    head,
    trustClaims,
    measures: kind.measures ?? [],
    sameSolver: base.solver === head.solver,
    sameRules: haveSameRules(kind, base, head),
    likeMachines: oneAndTheSame(base.machines, head.machines),
  };
}

/** A side as a sentence names it, such as "head (bfs)". Two builds of one solver are told apart by their versions. */
export function sideName(matchup: Matchup, side: Side): string {
  const { solver, solverVersions } = matchup[side];
  const versionsDiffer = solverVersions.join() !== matchup[otherSide(side)].solverVersions.join();
  return `${side} (${[solver, ...(matchup.sameSolver && versionsDiffer ? solverVersions : [])].join(" ").trim()})`;
}
