// What becomes of one attempt at a puzzle.
import type { Limit } from "./budget.ts";
import type { Core, Evidence } from "./evidence.ts";
import type { Stats } from "./solver.ts";
import type { Measure } from "./values.ts";

/** How one attempt at a puzzle ended, after the checker has had its say. A checked solution adds a field for each measure. */
export interface AttemptResult {
  status: "solved" | "unsolvable" | "gave-up" | "error";
  limit: Limit | null;
  message: string | null;
  /** It is valid just where `evidence` is `checked`. That can be so for `gave-up`, and for a refuted claim's `error`. */
  solution: string | null;
  evidence: Evidence | null;
  /** Of a confirmed `unsolvable`, where the kind can point at the cause. */
  core: Core | null;
  /** Why, and at which move, the checker rejected the solution. */
  reason: string | null;
  failedAt: number | null;
  optimal: Measure | null;
  explored: number | null;
  wallMs: number;
  cpuMs: number;
  peakBytes: number | null;
  stats: Stats;
  /** Present, and true, when an `unsolvable` came with a proof that the checker accepted. */
  proofChecked?: boolean;
}

/** A result with no answer and no measurements, but for those given. */
export function outcome(fields: Pick<AttemptResult, "status"> & Partial<AttemptResult>): AttemptResult {
  return {
    limit: null,
    message: null,
    solution: null,
    evidence: null,
    core: null,
    reason: null,
    failedAt: null,
    optimal: null,
    explored: null,
    wallMs: 0,
    cpuMs: 0,
    peakBytes: null,
    stats: {},
    ...fields,
  };
}
