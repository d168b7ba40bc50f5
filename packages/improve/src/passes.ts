// The two passes of `improve`, which are the same on this machine and on a server.
import type { Measure, Result, RunSettings } from "@solveyard/contracts";
import { hasSolution, isProven, type Kind, type Options } from "@solveyard/solver";

/** A puzzle's best result. `source` says whose solution it is, if it was not found by a solver here. */
export type Best = Result & { source?: string | null };

/** What counts as better. */
export interface Goal {
  kind: Kind;
  by: Measure | undefined;
  rules: Options;
}

export interface Pass {
  label: string;
  /** With no solver, the kind's default one runs. */
  settings: Partial<RunSettings>;
  puzzles: readonly Best[];
}

/** Where the solvers run. */
export interface Workplace {
  /** Each entry's best known result, in order. */
  best(): Promise<Best[]>;
  run(pass: Pass): Promise<void>;
}

/** The kind's solver that shortens known solutions, with the options that make it go by this measure. */
function optimiserOf({ kind, by }: Goal): { solver: string; options: Options } | undefined {
  for (const { name, options: specs, startsFrom } of kind.solvers) {
    const defaults = Object.fromEntries(specs.map((spec) => [spec.name, spec.default]));
    const choices = specs.flatMap((spec) =>
      spec.type === "choice" ? spec.choices.map((choice) => ({ [spec.name]: choice })) : [],
    );
    const options = [{}, ...choices].find((choice) => startsFrom && startsFrom({ ...defaults, ...choice }) === by);
    if (options) return { solver: name, options };
  }
  return undefined;
}

/** Gives the best results after both passes, or after as much of them as ran before `interrupt`. */
export async function runPasses(
  workplace: Workplace,
  known: Best[],
  goal: Goal,
  limits: Partial<RunSettings>,
  interrupt: AbortSignal,
): Promise<Best[]> {
  let best = known;
  async function pass(label: string, settings: Partial<RunSettings>, wants: (one: Best) => boolean): Promise<void> {
    const puzzles = best.filter((one) => one.hash !== null && wants(one));
    if (puzzles.length === 0 || interrupt.aborted) return;
    const options = { ...goal.rules, ...settings.options };
    await workplace.run({ label, settings: { ...limits, ...settings, options }, puzzles });
    best = await workplace.best();
  }
  await pass("solving", {}, (one) => !isProven(one));
  const optimiser = optimiserOf(goal);
  if (optimiser) await pass(`fewer ${goal.by}`, optimiser, (one) => hasSolution(one) && one.optimal !== goal.by);
  return best;
}
