// Late acceptance hill climbing, after Burke and Bykov. A move is compared with the cost of some steps ago.
import { localSolver, type Stepper, type Walk } from "./local.ts";
import { Move } from "./move.ts";

function stepper({ plan, random, budget, options }: Walk): Stepper {
  const history = budget.allocate(Float64Array, Number(options.history));
  const move = new Move();
  let at = 0;
  return {
    begin(): void {
      budget.work(history.length >> 6);
      history.fill(plan.cost);
    },
    step(): void {
      budget.explore();
      move.draw(plan, random);
      if (move.delta <= 0 || plan.cost + move.delta <= history[at]) move.play(plan);
      history[at] = plan.cost;
      at = (at + 1) % history.length;
    },
  };
}

export const lateAcceptance = localSolver({
  name: "late-acceptance",
  description: "Local search that takes a random move if it scores no worse than now, or than some steps ago",
  options: [{ name: "history", description: "How many steps ago", type: "integer", default: 5, min: 1, max: 1e7 }],
  patience: 5000,
  stepper,
});
