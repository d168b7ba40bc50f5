// The one judge. Only here does a claim become an answer and get its evidence, whether a built-in solver, another
// program or an imported row made it.
import type { Evidence } from "./evidence.ts";
import type { Kind, SolutionCheck } from "./kind.ts";
import type { Options } from "./options.ts";
import { type AttemptResult, outcome } from "./outcome.ts";
import type { SolverClaim } from "./solver.ts";
import { extended } from "./values.ts";

/** What a claim comes with. */
export interface Backing {
  /** The evidence of an `unsolvable` that the checker can neither confirm nor refute. */
  word: Exclude<Evidence, "checked">;
  proof?: Iterable<Uint8Array> | undefined;
  /**
   * The test of an `unsolvable` can take seconds. This is called as it begins, and now and then while it goes on, with the
   * result that stands if it never ends.
   */
  onCheck?: ((unconfirmed: AttemptResult) => void) | undefined;
}

const UNCONFIRMED: Record<Backing["word"], string> = {
  searched: "a complete search found no solution",
  claimed: "another program says that there is no solution",
};

/** What a result holds of a solution that the checker has replayed, whether or not it is valid. */
export function replayed(kind: Pick<Kind, "measures">, solution: string, check: SolutionCheck): Partial<AttemptResult> {
  if (!check.valid) return { solution, reason: check.reason ?? "wrong", failedAt: check.failedAt ?? null };
  const fields: Partial<AttemptResult> & Record<string, unknown> = { solution, evidence: "checked" };
  for (const measure of kind.measures ?? []) fields[measure] = check[measure] ?? null;
  return fields;
}

function judgeSolution<Puzzle>(
  kind: Kind<Puzzle>,
  puzzle: Puzzle,
  solution: string,
  options: Options,
  ifValid: Pick<AttemptResult, "status"> & Partial<AttemptResult>,
): AttemptResult {
  const check = kind.check(puzzle, solution, options);
  const fields = replayed(kind, solution, check);
  if (check.valid) return outcome(extended(fields, ifValid));
  return outcome({ ...fields, status: "error", message: `the checker rejected the solution: ${check.message}` });
}

function judgeProof<Puzzle>(kind: Kind<Puzzle>, puzzle: Puzzle, proof: Iterable<Uint8Array>): AttemptResult {
  const check = kind.checkProof?.(puzzle, proof) ?? { valid: false, message: `${kind.label} has no proofs` };
  if (!check.valid) return outcome({ status: "error", message: `the checker rejected the proof: ${check.message}` });
  const message = "the checker accepted the solver's proof that there is no solution";
  return outcome({ status: "unsolvable", evidence: "checked", message, proofChecked: true });
}

function judgeUnsolvable<Puzzle>(
  kind: Kind<Puzzle>,
  puzzle: Puzzle,
  options: Options,
  { word, proof, onCheck }: Backing,
): AttemptResult {
  if (proof) return judgeProof(kind, puzzle, proof);
  const why = kind.checkUnsolvable ? "could not confirm that within its budget" : "of this kind does not test that";
  const doubt = `${UNCONFIRMED[word]}; the checker ${why}`;
  const unconfirmed = outcome({ status: "unsolvable", evidence: word, message: doubt });
  onCheck?.(unconfirmed);
  const check = kind.checkUnsolvable?.(puzzle, options, () => onCheck?.(unconfirmed)) ?? { finding: "unknown" };
  if (check.finding === "unknown") return unconfirmed;
  if (check.finding === "confirmed") {
    return outcome({ status: "unsolvable", evidence: "checked", message: check.message, core: check.core ?? null });
  }
  const message = "the solver's claim that there is no solution is false: the checker found one";
  return judgeSolution(kind, puzzle, check.solution, options, { status: "error", message });
}

export function judge<Puzzle>(
  kind: Kind<Puzzle>,
  puzzle: Puzzle,
  claim: SolverClaim,
  options: Options,
  backing: Backing,
): AttemptResult {
  if (claim.status === "unsolvable") return judgeUnsolvable(kind, puzzle, options, backing);
  if (claim.solution === undefined) return outcome({ status: "gave-up" });
  // Nothing checks that a solution is the shortest, so only a built-in search is believed on that.
  const optimal = (claim.status === "solved" && backing.word === "searched" && claim.optimal) || null;
  return judgeSolution(kind, puzzle, claim.solution, options, { status: claim.status, optimal });
}
