// Turns a request for an experiment into one request for each of its runs.
import {
  type Commit,
  type ExperimentRequest,
  MAX_EXPERIMENT_RUNS,
  Refusal,
  type RetryRequest,
  RUN_DEFAULTS,
  RunSettings,
  type SolverInfo,
} from "@solveyard/contracts";

type Options = RunSettings["options"];

/** Each option with the values to try. One that is not swept has a single value. */
type Axis = [name: string, values: Options[string][]];

export function chosenSolvers(names: string[] | undefined, known: SolverInfo[]): SolverInfo[] {
  if (names === undefined) return known.slice(0, 1);
  return [...new Set(names)].map((name) => {
    const solver = known.find((one) => one.name === name);
    if (solver) return solver;
    const list = known.map((one) => one.name).join(", ");
    throw new Refusal("invalid", `unknown ${known[0].kind} solver "${name}" (the solvers: ${list})`);
  });
}

function hasOption(solver: SolverInfo, name: string): boolean {
  return solver.options.some((option) => option.name === name);
}

function axesOf(options: Options, sweep: Record<string, Axis[1]>, solvers: SolverInfo[]): Axis[] {
  const both = Object.keys(sweep).find((name) => Object.hasOwn(options, name));
  if (both !== undefined) throw new Refusal("invalid", `the option "${both}" is both set and swept`);
  const axes: Axis[] = [
    ...Object.entries(options).map(([name, value]): Axis => [name, [value]]),
    // The command line gives 2 as text, so values that read alike are one value.
    ...Object.entries(sweep).map(
      ([name, values]): Axis => [name, [...new Map(values.map((one) => [String(one), one])).values()]],
    ),
  ];
  const stray = axes.find(([name]) => !solvers.some((solver) => hasOption(solver, name)));
  if (!stray) return axes;
  const known = [...new Set(solvers.flatMap((solver) => solver.options.map(({ name }) => name)))].join(", ");
  throw new Refusal(
    "invalid",
    `none of these solvers has the option "${stray[0]}" (their options: ${known || "none"})`,
  );
}

function product(axes: Axis[]): Options[] {
  let sets: Options[] = [{}];
  for (const [name, values] of axes) sets = sets.flatMap((set) => values.map((value) => ({ ...set, [name]: value })));
  return sets;
}

/** A race tries several seeds from its own upwards, so the runs' seeds lie that far apart. */
function seedsOf(count: number, first: number, race: number): number[] {
  const seeds = Array.from({ length: count }, (_, index) => first + index * race);
  if (RunSettings.shape.seed.safeParse(seeds.at(-1)).success) return seeds;
  throw new Refusal("invalid", `${count} seeds from ${first} upwards pass the largest seed`);
}

/**
 * `known` holds the solvers of the collection's kind, the default first. A solver gets only the options that it has. One
 * that has `commits` runs at each of them, in their order, and any other at the request's `revision`.
 */
export function combinations(
  request: Omit<ExperimentRequest, "collectionId" | "revisions">,
  known: SolverInfo[],
  commits: ReadonlyMap<string, Commit[]>,
): RetryRequest[] {
  const { solvers: names, sweep = {}, options = {}, seeds: seedCount = 1, revision, ...settings } = request;
  const solvers = chosenSolvers(names, known);
  const axes = axesOf(options, sweep, solvers);
  const seeds = seedsOf(seedCount, settings.seed ?? RUN_DEFAULTS.seed, settings.race ?? RUN_DEFAULTS.race);
  const ownAxes = solvers.map((solver) => axes.filter(([name]) => hasOption(solver, name)));
  // Where no solver can take the revision, they all get it, so that it is refused and not dropped in silence.
  const noneTakesIt = !solvers.some(({ takesRevision }) => takesRevision);
  const revisions = solvers.map(
    ({ name, takesRevision }) =>
      commits.get(name)?.map(({ commit }) => ({ revision: commit })) ?? [
        takesRevision || noneTakesIt ? { revision } : {},
      ],
  );
  const count = ownAxes.reduce(
    (sum, own, index) =>
      sum + own.reduce((size, [, values]) => size * values.length, seedCount * revisions[index].length),
    0,
  );
  if (count > MAX_EXPERIMENT_RUNS) {
    throw new Refusal(
      "invalid",
      `an experiment has at most ${MAX_EXPERIMENT_RUNS} runs, and this one would have ${count}`,
    );
  }
  return solvers.flatMap((solver, index) =>
    product(ownAxes[index]).flatMap((own) =>
      revisions[index].flatMap((at) =>
        seeds.map((seed) => ({ ...settings, ...at, solver: solver.name, options: own, seed })),
      ),
    ),
  );
}
