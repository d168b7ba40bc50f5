// The parts of `auto` that the option `without` can switch off, so that the worth of each can be measured.
import type { OptionSpec } from "@solveyard/solver";

/** A strategy is switched off in both directions, and `backward` switches off all that pull. */
const STRATEGIES = ["quick", "retargeting", "repair", "packing", "factoring", "greedy", "backward"] as const;
const TECHNIQUES = [
  "aiming",
  "resuming",
  "novelty",
  "revisits",
  "locality",
  "inertia",
  "noise",
  "pi-corrals",
  "retesting",
  "line-tests",
] as const;
const FEATURES = ["regions", "shut-out", "doors", "out-of-plan", "closed-gaps"] as const;
const DEADLOCK_TESTS = ["freezing", "unfillable", "corral-search", "learning", "dead-groups"] as const;

const PARTS = ["nothing", ...STRATEGIES, ...TECHNIQUES, ...FEATURES, ...DEADLOCK_TESTS] as const;

export type Part = (typeof PARTS)[number];

export const WITHOUT: OptionSpec = {
  name: "without",
  type: "choice",
  default: "nothing",
  choices: PARTS,
  description: "Switch one part of the solver off, to measure what it is worth",
};

export const EFFORT: OptionSpec = {
  name: "effort",
  type: "integer",
  default: 0,
  min: 0,
  max: 1e9,
  description: "Give up after this much counted work, in units of about a millisecond; 0 is no limit",
};
