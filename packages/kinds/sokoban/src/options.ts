// The options that several Sokoban solvers share.
import type { OptionSpec } from "@solveyard/solver";

export const CIRCULAR: OptionSpec = {
  name: "circular",
  type: "boolean",
  default: false,
  description: "Demand at least one push, for a level that starts solved",
};

export const SECONDARY: OptionSpec = {
  name: "secondary",
  type: "boolean",
  default: false,
  description: "Also minimise the other measure, among the optimal solutions",
};

export const SHORTEN_BY: OptionSpec = {
  name: "by",
  type: "choice",
  default: "pushes",
  choices: ["pushes", "moves"],
  description: "The measure to shorten; the other breaks ties",
};
