// Tests the claim that a formula has no model. `cdcl` writes a DRAT proof, but only the proof's checker is believed.
import {
  allowedWork,
  BudgetSpent,
  EffortBudget,
  type Options,
  proofInMemory,
  suggestionOf,
  type UnsolvableCheck,
  withinBudget,
} from "@solveyard/solver";
import { checkModel } from "./check.ts";
import { checkDrat } from "./drat/check.ts";
import type { Formula } from "./formula.ts";
import { cdclSolver } from "./solvers.ts";

/** In both, a unit of work is about 32 clauses visited. */
const SEARCH_WORK = 12_000_000;
const CHECK_WORK = 24_000_000;
const MAX_PROOF_BYTES = 64 * 2 ** 20;

export function checkUnsatisfiable(
  formula: Formula,
  _options?: Options,
  onProgress?: () => void,
  brief = false,
): UnsolvableCheck {
  const proof = proofInMemory();
  let proofBytes = 0;
  const write = (bytes: Uint8Array): void => {
    proofBytes += bytes.length;
    if (proofBytes > MAX_PROOF_BYTES) throw new BudgetSpent("memory");
    proof.write(bytes);
  };
  const budget = new EffortBudget(allowedWork(SEARCH_WORK, brief), onProgress);
  const claim = suggestionOf(cdclSolver, formula, { budget, proof: { write } });
  if (claim.status === "solved" && checkModel(formula, claim.solution).valid) {
    return { finding: "refuted", solution: claim.solution };
  }
  if (claim.status !== "unsolvable") return { finding: "unknown" };
  const check = withinBudget(() =>
    checkDrat(formula, proof.read(), new EffortBudget(allowedWork(CHECK_WORK, brief), onProgress)),
  );
  if (!check?.valid) return { finding: "unknown" };
  return { finding: "confirmed", message: "the clauses contradict each other, as a checked DRAT proof shows" };
}
