/** What a ratio must pass to decide a verdict. Factors count in both directions, and for the whole interval. */
export const THRESHOLDS = {
  length: 1.05,
  explored: 1.05,
  /** An interval over puzzles cannot see a neighbour that slows a whole run, so time needs more room. */
  time: 1.25,
  /** The least change in total CPU time. A cold compiler makes quick puzzles many times slower, but not for long. */
  timeMs: 1000,
  /** Puzzles that take this long are also judged apart, since a crowd of trivial ones would hide them in a mean. */
  hardMs: 100,
} as const;

/** How far one puzzle's time moves by chance: this factor, and this many milliseconds more. */
export const JITTER = { factor: 1.5, unlikeMachinesFactor: 4, ms: 20 } as const;

/** An interval over fewer puzzles than this says little, and over one it has no width, so it must pass this factor. */
export const FEW = { puzzles: 5, factor: 2 } as const;

/** One puzzle's explored states must grow by this factor and this number to count among the regressions. */
export const NOTABLE_EXPLORED = { factor: 1.5, states: 100 } as const;

/** A zero has no logarithm, so it counts as the least amount that is stored. */
export const LEAST = { cpuMs: 0.001, count: 1 } as const;
