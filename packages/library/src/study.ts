// The library's functions that analyse, generate and shrink puzzles.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Refusal, RunSettings } from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { loadKinds } from "@solveyard/intake/plug-ins";
import {
  type Analysis,
  analyzeCollection,
  type Generated,
  generatePuzzles,
  type LabelledState,
  MOST_PUZZLES,
  type Shrunk,
  shrinkPuzzle,
  statesOfCollection,
} from "@solveyard/runner/study";
import { z } from "zod";
import { type Collection, JOBS, ON_WARNING, PROGRAMS, parseOptions, SIGNAL, warnProcess } from "./calls.ts";

export type { Analysis, Generated, LabelledState, Shrunk };

const TEXT = z.string().optional();

const StatesOptions = RunSettings.pick({ timeLimitMs: true, memoryLimitMb: true, stateLimit: true })
  .partial()
  .extend({ by: TEXT, after: TEXT, only: TEXT });

const AnalyzeOptions = StatesOptions.extend({ jobs: JOBS, signal: SIGNAL });

const GenerateOptions = RunSettings.pick({ seed: true, options: true })
  .partial()
  .extend({
    count: z.int().min(1).max(MOST_PUZZLES),
    by: TEXT,
    length: z.tuple([z.int().min(0), z.int().or(z.literal(Infinity))]).optional(),
    exclude: z.array(z.custom<Collection>((value) => Array.isArray((value as Collection)?.entries))).optional(),
    kinds: z.array(z.string()).default([]),
    jobs: JOBS,
    signal: SIGNAL,
  });

const ShrinkOptions = RunSettings.partial().extend({
  only: TEXT,
  solvers: TEXT,
  onWarning: ON_WARNING,
  signal: SIGNAL,
});

async function collect<Item>(items: AsyncIterable<Item>, signal: AbortSignal | undefined): Promise<Item[]> {
  signal?.throwIfAborted();
  const all: Item[] = [];
  for await (const item of items) {
    signal?.throwIfAborted();
    all.push(item);
  }
  return all;
}

export async function analyze(
  collection: Collection,
  options: z.input<typeof AnalyzeOptions> = {},
): Promise<Analysis[]> {
  const { jobs, signal, ...request } = parseOptions(AnalyzeOptions, options);
  const processes = { entry: PROGRAMS.study, processes: jobs, registry: collection.registry };
  return collect(analyzeCollection(collection, request, processes), signal);
}

/** One small level can have a million positions, so they come one at a time. */
export async function* states(
  collection: Collection,
  options: z.input<typeof StatesOptions> = {},
): AsyncIterable<LabelledState> {
  const onRefusal = (message: string): never => {
    throw new Refusal("invalid", message);
  };
  for await (const batch of statesOfCollection(collection, { ...parseOptions(StatesOptions, options), onRefusal }))
    yield* batch;
}

export async function generate(kind: string, options: z.input<typeof GenerateOptions>): Promise<Generated[]> {
  const { jobs, signal, kinds, ...request } = parseOptions(GenerateOptions, options);
  const registry = await loadKinds(BUILT_IN, kinds);
  const processes = { entry: PROGRAMS.study, processes: jobs, registry };
  return (await collect(generatePuzzles(kindNamed(registry, kind), request, processes), signal)).flat();
}

export async function shrink(collection: Collection, options: z.input<typeof ShrinkOptions> = {}): Promise<Shrunk> {
  const { only, solvers, signal, onWarning = warnProcess, ...settings } = parseOptions(ShrinkOptions, options);
  const request = { settings, only, solvers, onWarning, interrupt: signal };
  const processes = { entry: PROGRAMS.solver, registry: collection.registry };
  return shrinkPuzzle(collection, request, processes).finally(() => signal?.throwIfAborted());
}
