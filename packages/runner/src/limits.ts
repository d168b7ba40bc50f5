// Turns the limits of a run into those of a search's budget.
import type { RunSettings } from "@solveyard/contracts";
import { RUN_DEFAULTS } from "@solveyard/contracts/defaults";
import { MEGABYTE } from "@solveyard/contracts/limits";
import type { Limits } from "@solveyard/solver";

export type AskedLimits = Partial<Pick<RunSettings, "timeLimitMs" | "memoryLimitMb" | "stateLimit">>;

export function limitsOf({ timeLimitMs, memoryLimitMb, stateLimit }: AskedLimits): Limits {
  return {
    timeMs: timeLimitMs ?? RUN_DEFAULTS.timeLimitMs,
    memoryBytes: (memoryLimitMb ?? RUN_DEFAULTS.memoryLimitMb) * MEGABYTE,
    states: stateLimit ?? Infinity,
  };
}
