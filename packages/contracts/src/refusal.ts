import type { Binned } from "./common.ts";

export type RefusalReason = "invalid" | "forbidden" | "not-found" | "conflict" | "too-large" | "no-room";

/** A fault of the caller's, whose message is fit to show them. Any other exception is a bug or an outage. */
export class Refusal extends Error {
  constructor(
    readonly reason: RefusalReason,
    message: string,
    /** Given when what was asked for is in the bin. */
    readonly binned?: Binned,
  ) {
    super(message);
  }
}

/** The end of the message that refuses a run over unsolved puzzles when there are none. */
export const NOTHING_TO_RUN = "so there is nothing to run";
