// Generates distinct puzzles. Each attempt has its own seed and attempts are taken in order, so the output does not depend
// on how many processes make them.
import { Refusal, RUN_DEFAULTS } from "@solveyard/contracts";
import { checkCollection, type OpenCollection } from "@solveyard/intake";
import { type Kind, type Measure, type Options, plural, Random, resolveOptions } from "@solveyard/solver";
import { isPlayable, missOf, type Recipe } from "@solveyard/solver/study";
import type { Processes } from "../solve-collection.ts";
import type { Bred } from "./jobs.ts";
import { inOrder } from "./pool.ts";
import { measureOf } from "./request.ts";

/** The shapes of all are kept in one `Set`, which holds at most 2²⁴. */
export const MOST_PUZZLES = 10_000_000;

const SEEDS_PER_JOB = 2;
const LEAD = 16;
/** It gives up once this much counted work has brought no new puzzle, and besides it the mean work of so many earlier ones. */
const MOST_BARREN_WORK = 60_000_000;
const MOST_BARREN_PUZZLES = 20;
/** What passing an attempt's outcome between processes counts as. */
const ATTEMPT_WORK = 10_000;

export interface GenerateRequest {
  count: number;
  seed?: number | undefined;
  by?: Measure | undefined;
  /** The least and the most that the optimum may be. */
  length?: readonly [number, number] | undefined;
  options?: Options | undefined;
  /** No new puzzle has the shape of one in these. */
  exclude?: readonly OpenCollection[] | undefined;
}

export interface Generated extends Bred {
  title: string;
}

function recipeOf(kind: Kind, { by, length = [1, Infinity], options = {} }: GenerateRequest): Recipe {
  if (!kind.generator || !isPlayable(kind)) throw new Refusal("invalid", `${kind.label} has no generator`);
  const resolved = resolveOptions(kind.generator.options, options, "generator");
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  const fault = kind.generator.checkOptions?.(resolved.options);
  if (fault) throw new Refusal("invalid", fault);
  if (length[0] > length[1]) throw new Refusal("invalid", `the range ${length.join("..")} ends before it starts`);
  return { by: measureOf(kind, by), length, options: resolved.options };
}

function shapesIn(collections: readonly OpenCollection[], kind: Kind): Set<string> {
  const shapes = new Set<string>();
  for (const collection of collections) {
    if (collection.kind.name !== kind.name) {
      throw new Refusal("invalid", `the puzzles to exclude are ${collection.kind.label}, and not ${kind.label}`);
    }
    for (const { shape } of checkCollection(collection)) if (shape !== null) shapes.add(shape);
  }
  return shapes;
}

function* seedsFrom(seed: number): Iterable<number[]> {
  const random = new Random(seed);
  for (;;) yield Array.from({ length: SEEDS_PER_JOB }, () => random.int32());
}

/** `closest` is the optimum that came closest to the range since the last new puzzle. */
function whyBarren({ by, length }: Recipe, closest: number | null): string {
  if (closest === null) return "no further candidate could be solved optimally; ask for smaller puzzles";
  if (missOf(closest, length) === 0)
    return "further ones only repeat known shapes; widen --length or change the options";
  return `further attempts came no closer to the range than ${closest} ${by}; change --length or the options`;
}

/** Gives new puzzles some at a time. If it cannot find enough, it throws a `Refusal` after those that it has found. */
export async function* generatePuzzles(
  kind: Kind,
  request: GenerateRequest,
  processes: Processes,
): AsyncIterable<Generated[]> {
  const { count, seed = RUN_DEFAULTS.seed, exclude = [] } = request;
  const recipe = recipeOf(kind, request);
  const [excluded, shapes] = [shapesIn(exclude, kind), new Set<string>()];
  const missBy = (length: number | null): number => (length === null ? Infinity : missOf(length, recipe.length));
  let [made, fruitfulWork, barrenWork] = [0, 0, 0];
  let closest: number | null = null;
  const outcomes = inOrder(processes, seedsFrom(seed), LEAD, (seeds, work) =>
    work("breed", { kind: kind.name, recipe, seeds }),
  );
  for await (const attempts of outcomes) {
    const fresh: Generated[] = [];
    for (const { bred, length, work } of attempts) {
      if (bred === null || shapes.has(bred.shape)) {
        barrenWork += work + ATTEMPT_WORK;
        if (missBy(length) < missBy(closest)) closest = length;
        continue;
      }
      // An excluded shape is progress too, the first time. The same seed may well have made the excluded puzzles.
      shapes.add(bred.shape);
      if (made < count && !excluded.has(bred.shape)) fresh.push({ title: `Seed ${seed}, no. ${++made}`, ...bred });
      fruitfulWork += barrenWork + work;
      [barrenWork, closest] = [0, null];
    }
    yield fresh;
    if (made === count) return;
    if (barrenWork < MOST_BARREN_WORK + (MOST_BARREN_PUZZLES * fruitfulWork) / Math.max(shapes.size, 1)) continue;
    throw new Refusal("invalid", `made ${made} of ${plural(count, "puzzle")}: ${whyBarren(recipe, closest)}`);
  }
}
