// The numbers that turn measurements into a verdict. The benchmark suite `verdicts` measures how often they mislead.

/** What a ratio must pass to decide a verdict. Factors count in both directions. */
export const THRESHOLDS = {
  length: 1.05,
  explored: 1.05,
  /** A neighbour can slow a whole run by about this much, which no test over the run's puzzles can see. */
  time: 1.25,
  /** The least change in total CPU time. There is none, and the field stays for clients that read it. */
  timeMs: 0,
  /** Puzzles that take this long are also judged apart, since a crowd of trivial ones would hide them in a mean. */
  hardMs: 100,
} as const;

/**
 * A test decides below this two-sided p-value, which takes the sign test at least eight puzzles. It is strict because one
 * verdict hears several tests, and each may err.
 */
export const SIGNIFICANCE = 0.01;

/** The confidence of the interval that is shown with a ratio. */
export const CONFIDENCE = 0.95;

/** A `same` is inconclusive unless the times rule out a change by this factor. */
export const NOTABLE_TIME_FACTOR = 1.5;

/** The paired test needs this many puzzles. Fewer decide only if every one of them moved by the factor. */
export const FEW = { puzzles: 5, factor: 2 } as const;

/**
 * How far a busy machine may move all the times of a run: so many standard deviations of their scatter, or of the part
 * of it that comes in streaks. A passing slow spell reaches less far. A core that is shared runs at little less than
 * half its speed, and the changes of speed even out in a run that is much longer than `settlingMs`.
 */
export const DRIFT = {
  deviations: 0.6,
  streakDeviations: 2.5,
  spellDeviations: 1.5,
  mostFactor: 2.5,
  settlingMs: 20_000,
} as const;

/** Flips are tested twice: all of them, and those whose answer was this many times faster than the limit. */
export const CLEAR_FLIP_FACTOR = 1.5;

/** Machines that are not alike may differ in speed by this factor. */
export const UNLIKE_MACHINES_FACTOR = 4;

/**
 * How far one puzzle's time may move by chance: so many standard deviations of the scatter that the runs show, kept
 * between two factors, and then the longest pause of a compiler or a garbage collector.
 */
export const ONE_PUZZLE = { deviations: 4, leastFactor: 2, mostFactor: 10, pauseMs: 100 } as const;

/** One puzzle is listed as slower or faster past this factor and this many milliseconds more. It decides nothing. */
export const LISTED_TIME = { factor: 1.5, ms: 20 } as const;

/** One puzzle's explored states must grow by this factor and this number to count among the regressions. */
export const NOTABLE_EXPLORED = { factor: 1.5, states: 100 } as const;

/** A zero has no logarithm, so it counts as the least amount that is stored. */
export const LEAST = { cpuMs: 0.001, count: 1 } as const;
