// What a thread posts at a mark: its solver's message for all, and a report and its lines of the proof for the first thread.
import type { Limit, Limits } from "../core/budget.ts";
import type { Options } from "../core/options.ts";
import type { SolverClaim, Stats } from "../core/solver.ts";
import { MARKS_IN_FLIGHT, type Mailboxes } from "./mailboxes.ts";

/** The thread on which the search begins. It keeps the accounts of all, and gives the answer. */
export const FIRST_THREAD = 0;

/** What each further thread needs to run the solver, besides the puzzle. */
export interface ThreadSettings {
  /** Those of one thread. */
  limits: Limits;
  options: Options;
  seed: number;
  start: string | undefined;
  writesProof: boolean;
}

/** How a thread's solver ended. */
export type Ending = { claim: SolverClaim } | { limit: Limit } | { error: string };

export interface Report {
  /** Since the thread began. */
  explored: number;
  peakBytes: number;
  /** What its solver has last handed in since the previous mark. */
  kept?: [solution: string, status?: "solved" | "gave-up"] | undefined;
  /** In its last letter. */
  last?: { ending: Ending; stats: Stats } | undefined;
}

export const NO_MESSAGE = new Int32Array(0);

export function bytesOf(message: Int32Array): Uint8Array {
  return new Uint8Array(message.buffer, message.byteOffset, message.byteLength);
}

/** Gives the others' messages that are due after this thread's latest letter. `onLetter` gets the `more` parts that follow each. */
export function readMessages(
  mailboxes: Mailboxes,
  more = 0,
  onLetter?: (writer: number, parts: Uint8Array[]) => void,
): Int32Array[] {
  const mark = mailboxes.posted - 1 - MARKS_IN_FLIGHT;
  const messages: Int32Array[] = [];
  for (let writer = 0; mark >= 0 && writer < mailboxes.count; writer++) {
    const letter = writer === mailboxes.index ? null : mailboxes.read(writer, mark, 1 + more);
    if (letter === null) continue;
    onLetter?.(writer, letter.slice(1));
    if (letter[0].length > 0) messages.push(new Int32Array(letter[0].buffer));
  }
  return messages;
}
