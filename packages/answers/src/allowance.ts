// Shares counted work among the answers of one request, so that a few short rows cannot keep a server searching.
import { type Budget, EffortBudget } from "@solveyard/solver";
import { STANDING_WORK } from "@solveyard/solver/study";

/** A request starts with enough for this many answers that each take the full effort. */
const FULL_EFFORTS = 3;
/** Each answer adds this, which is many times what a Boxoban level takes, so a hard row leaves the easy ones theirs. */
const EARNED_BY_ANSWER = STANDING_WORK / 50;

export class WorkAllowance {
  private left = FULL_EFFORTS * STANDING_WORK;

  /** Gives one answer's searches their budget, and charges what they spend. */
  spend<Value>(search: (budget: Budget) => Value): Value {
    this.left += EARNED_BY_ANSWER;
    const budget = new EffortBudget(Math.min(this.left, STANDING_WORK));
    const value = search(budget);
    this.left = Math.max(this.left - budget.spent, 0);
    return value;
  }
}
