// What an answer rests on, and what a kind's checker can say of the claim that a puzzle has no solution.

/**
 * From the strongest to the weakest. `checked`: the checker replayed the solution, or confirmed that there is none.
 * `searched`: a built-in complete search found none, and the checker ran out of effort. `claimed`: another program says so.
 */
export const EVIDENCE = ["checked", "searched", "claimed"] as const;
export type Evidence = (typeof EVIDENCE)[number];

/** The squares of the pieces that cannot be solved even alone. Each is `[row, column]`, from 0, on the canonical board. */
export type Core = [row: number, column: number][];

export type UnsolvableCheck =
  /** The message says in words why there is no solution. */
  | { finding: "confirmed"; message: string; core?: Core }
  | { finding: "refuted"; solution: string }
  /** The checker's effort ran out. */
  | { finding: "unknown" };
