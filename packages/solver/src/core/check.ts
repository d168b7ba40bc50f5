// What a kind's checker says about an answer, and the rules by which it can be asked to judge.
import type { Json, Measure } from "./values.ts";

/** The checker's judgement of a solution. The lengths of an invalid one count the moves that could be played. */
export interface SolutionCheck {
  /** A whole number for each of the kind's measures. */
  [measure: Measure]: unknown;
  valid: boolean;
  /** Where and why an invalid solution fails. */
  message: string | null;
  /** One word for the fault of an invalid solution, by which faults are counted. Each kind has its own words. */
  reason?: string;
  /** The move that fails, from 1. It is absent where no one move is at fault. */
  failedAt?: number;
  /**
   * From a lenient check, or with `withPlayed`: the moves that were played, written as the kind's solvers write them. If
   * the answer is valid, this text passes the strict check with the same lengths.
   */
  played?: string;
  /** Further fields that `verify` prints. */
  details?: Record<string, Json>;
}

export interface CheckRules {
  /**
   * The rules of learning environments: letters may be in either case, a move that is blocked is skipped, and play stops
   * at the first solved position. A kind whose solutions are no sequence of moves ignores this.
   */
  lenient?: boolean;
  /** Asks a strict check for `played` too. A kind whose solvers read any valid answer need not give it. */
  withPlayed?: boolean;
}
