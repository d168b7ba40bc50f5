// The work that a study process does.

import { hashOf, shapeOf } from "@solveyard/intake";
import type { Limits, Measure, Registry } from "@solveyard/solver";
import { breed, type Labels, labelsOf, missOf, type Playable, type Recipe } from "@solveyard/solver/study";
import { cpuMs } from "../machine.ts";

export interface AnalyzeJob {
  kind: string;
  body: string;
  after: string;
  by: Measure;
  limits: Limits;
}

export interface BreedJob {
  kind: string;
  recipe: Recipe;
  seeds: number[];
}

/** A new puzzle. It also has a length for each of its kind's measures. */
export interface Bred {
  [measure: Measure]: unknown;
  puzzle: string;
  hash: string;
  shape: string;
  solution: string;
  optimal: Measure;
}

/** What became of one seed. `length` is the optimum that came closest to the range, whether or not it is in it. */
export interface Attempt {
  bred: Bred | null;
  length: number | null;
  work: number;
}

const parent = process.ppid;

/** A search reads the clock often, which is the chance to see that nobody waits for it any more. */
function clockMs(): number {
  if (process.ppid !== parent) process.exit();
  return cpuMs();
}

function analyze(registry: Registry, job: AnalyzeJob): Labels {
  const kind = registry.find(job.kind) as Playable;
  return labelsOf(kind, kind.play.after(kind.load(job.body), job.after), { ...job, clockMs });
}

function attemptOf(kind: Playable, recipe: Recipe, seed: number): Attempt {
  const { generator, measures = [] } = kind;
  if (!generator) throw new Error(`${kind.name} has no generator`);
  const { best, work } = breed(kind, generator, recipe, seed);
  if (best === null || missOf(best.length, recipe.length) > 0)
    return { bred: null, length: best?.length ?? null, work };
  const { puzzle, solution, length } = best;
  const body = kind.print(puzzle);
  const hash = hashOf(kind, body);
  const check = kind.check(puzzle, solution, {});
  const lengths = Object.fromEntries(measures.map((measure) => [measure, check[measure]]));
  const [text, shape] = [generator.write?.(puzzle) ?? body, shapeOf(kind, puzzle) ?? hash];
  return { bred: { puzzle: text, hash, shape, solution, ...lengths, optimal: recipe.by }, length, work };
}

export const JOBS = {
  analyze,
  breed: (registry: Registry, { kind, recipe, seeds }: BreedJob): Attempt[] =>
    seeds.map((seed) => attemptOf(registry.find(kind) as Playable, recipe, seed)),
};

export type Jobs = typeof JOBS;
