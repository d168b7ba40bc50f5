// What a solver process and its parent say to each other: one line of JSON at a time, in each direction.
import type { RunSettings, SearchProgress } from "@solveyard/contracts";
import type { AttemptResult } from "@solveyard/solver";
import type { ExternalSolver } from "./external/index.ts";

/** The descriptor that replies go to, so that nothing a solver prints can pass for one. */
export const REPLY_FD = 3;

export interface Assignment {
  kind: string;
  settings: RunSettings;
  /** The user's own program, where the settings name one. */
  external?: ExternalSolver | undefined;
  /** `solve` is to keep what that program prints. A worker always does. */
  keepsLogs?: boolean;
}

/** Where proofs are written, and how large one may be. */
export interface ProofPlace {
  folder: string;
  maxBytes: number;
}

/** Puzzles to solve, one after the other. A null puzzle is an invalid entry, which gets a null outcome. */
export interface Batch extends Assignment {
  puzzles: (string | null)[];
  /** For a solver that improves a solution: the one that each puzzle starts from, if it has one. */
  starts?: (string | null)[] | undefined;
  /** After this long, the process starts no further puzzle, and reports a search that is still going as long. */
  sliceTimeMs: number;
  proofs?: ProofPlace | undefined;
}

/**
 * What the parent sends. `suspend` and `resume` are for a user's program, which the solver process stops and continues.
 * A built-in search reads no input while it runs, so the parent stops the whole process with a signal instead.
 */
export type Order = Batch | "suspend" | "resume";

export interface ProcessResult extends AttemptResult {
  /** Of a user's program, which may be rebuilt between two puzzles. */
  solverVersion?: string;
  /** The wall clock ended the search before it had used its CPU time. */
  backstop?: boolean;
  /** What a user's program printed. */
  log?: string;
  warning?: string;
  /** The file that holds the checked proof. Whoever receives the path must remove the file. */
  proofPath?: string;
}

/**
 * The outcomes since the last reply. `long-search` says that the present puzzle is taking long, and will be the batch's last.
 * `done` ends the batch, though its last puzzles may not have been tried.
 */
export interface Progress {
  type: "long-search" | "done";
  outcomes: (ProcessResult | null)[];
  solverVersion: string;
  residentBytes: number;
}

/**
 * `alive`, `kept` and `checking` come only after `long-search`. `kept` has the best checked solution so far, which stands if the
 * process is killed. `checking` says that the search is over and that its `unsolvable` is being tested. If the solver brought no
 * proof, `unconfirmed` stands if the process is killed.
 */
export type Reply =
  | Progress
  | { type: "alive"; progress: SearchProgress }
  | { type: "kept"; outcome: ProcessResult }
  | { type: "checking"; proofBytes: number; unconfirmed?: ProcessResult };

/** From Node 24, `readline` ends a line at U+2028 and U+2029 too, and `JSON.stringify` leaves them as they are. */
export function lineOf(message: Order | Reply): string {
  return `${JSON.stringify(message).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

/** The file that a solver process writes a proof to, and that its parent removes if the process dies. */
export function unfinishedProofName(pid: number | undefined): string {
  return `unfinished-${pid}.drat`;
}
