// The options that several Sokoban solvers share.
import type { OptionSpec } from "../core/options.ts";

export const CIRCULAR: OptionSpec = {
  name: "circular",
  type: "boolean",
  default: false,
  description: "Demand at least one push, for a level that starts solved",
};
