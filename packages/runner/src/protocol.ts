import type { RunSettings } from "@solveyard/contracts";
import type { AttemptResult } from "@solveyard/solver";
import type { ExternalSolver } from "./external/index.ts";

/** The descriptor that replies go to, so that nothing a solver prints can pass for one. */
export const REPLY_FD = 3;

export interface Assignment {
  kind: string;
  settings: RunSettings;
  /** The user's own program, where the settings name one. */
  external?: ExternalSolver | undefined;
}

/** One line to a solver process. A null puzzle is an invalid entry, which gets a null outcome. */
export interface Batch extends Assignment {
  puzzles: (string | null)[];
  quantumMs: number;
}

/**
 * One line from a solver process, with the outcomes since its last. `linger` says that the quantum has passed in
 * mid-search, and that the present puzzle will be the batch's last. `done` may leave a tail of the batch untried.
 */
export interface Reply {
  type: "linger" | "done";
  outcomes: (AttemptResult | null)[];
  solverVersion: string;
  residentBytes: number;
}
