import type { SearchStyle } from "./feature-search.ts";
import { ALL_ADVISORS, DOOMED, GREEDY, PROGRESS, REGIONS, type Taste } from "./plan-guide.ts";
import type { UnpackTaste } from "./plan-search.ts";

// The settings that the strategies take in turn, one a round. No setting is best on all levels, and a search that
// succeeds at all tends to succeed soon, so several short searches of different tastes beat one long search.

export type Recipe = Taste & SearchStyle;

export interface PackingRecipe extends Recipe {
  unpack: UnpackTaste;
}

export interface StandInRecipe extends Recipe {
  /** Whether the stand-in is found by pushing and approached by pulling, and not the other way round. */
  pull: boolean;
  scatter: Recipe;
}

/** Keeps the boxes apart, and otherwise leaves the choice to chance. */
export const LOOSE: PackingRecipe = {
  progress: 1e10,
  regions: 1e8,
  doors: 0,
  doomed: 1e4,
  hotspots: 0,
  tangle: 100,
  distance: 0,
  pushes: 0.001,
  noise: 50,
  cells: PROGRESS | REGIONS | DOOMED,
  advisors: ALL_ADVISORS,
  horizon: true,
  strict: true,
  narrow: true,
  inherit: true,
  favourBest: true,
  penalty: 1,
  unpack: { depth: 1, noise: 0.5, tangle: 0 },
};

/** The features and advisors in the order that Festival ranks them. */
export const CLASSIC: PackingRecipe = {
  ...LOOSE,
  doors: 1e6,
  hotspots: 100,
  tangle: 1,
  noise: 0.5,
  advisors: ALL_ADVISORS & ~GREEDY,
};

export const PACKING: readonly PackingRecipe[] = [{ ...LOOSE, advisors: GREEDY }, LOOSE, CLASSIC];

export const BACKWARD_PACKING: readonly PackingRecipe[] = [CLASSIC, LOOSE];

export const APPROACH: Recipe = {
  ...LOOSE,
  progress: 1e6,
  regions: 1e4,
  doomed: 0,
  tangle: 0,
  distance: 1,
  noise: 0.5,
  cells: PROGRESS | REGIONS,
  advisors: GREEDY,
};

export const SCATTER: Recipe = { ...APPROACH, progress: -1e4, regions: 1e6, doors: 100, distance: -1 };

export const STAND_IN: readonly StandInRecipe[] = [
  { ...APPROACH, pull: false, scatter: SCATTER },
  { ...APPROACH, pull: true, scatter: SCATTER },
];
