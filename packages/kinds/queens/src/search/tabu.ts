// Tabu search: a queen that has just moved must rest for some steps, which keeps the search from going in circles.
import { localSolver, type Stepper, type Walk } from "./local.ts";
import { Move } from "./move.ts";
import { NONE } from "./plan.ts";

class Tabu implements Stepper {
  private readonly tenure: number;
  private readonly sample: number;
  /** The last step in which each queen is tabu. */
  private readonly tabuUntil: Float64Array;
  private steps = 0;
  private bestCost = 0;
  private candidate = new Move();
  private chosen = new Move();

  constructor(private readonly walk: Walk) {
    this.tenure = Number(walk.options.tenure);
    this.sample = Number(walk.options.sample);
    this.tabuUntil = walk.budget.allocate(Float64Array, walk.plan.size);
  }

  begin(): void {
    this.steps += this.tenure;
    this.bestCost = this.walk.plan.cost;
  }

  step(): void {
    const { plan, random, budget } = this.walk;
    this.steps++;
    let found = false;
    for (let left = this.sample; left > 0; left--) {
      const move = this.candidate;
      budget.explore();
      move.draw(plan, random);
      if ((found && move.delta >= this.chosen.delta) || !move.changes(plan) || !this.allows(move)) continue;
      this.candidate = this.chosen;
      this.chosen = move;
      found = true;
      if (plan.cost + move.delta < this.bestCost) break;
    }
    if (!found) return;
    const { chosen } = this;
    chosen.play(plan);
    this.tabuUntil[chosen.column] = this.steps + this.tenure;
    if (chosen.partner !== NONE) this.tabuUntil[chosen.partner] = this.steps + this.tenure;
    this.bestCost = Math.min(this.bestCost, plan.cost);
  }

  /** A move of a tabu queen is allowed only if it reaches a new best score. */
  private allows({ column, partner, delta }: Move): boolean {
    const barred = this.tabuUntil[column] >= this.steps || (partner !== NONE && this.tabuUntil[partner] >= this.steps);
    return !barred || this.walk.plan.cost + delta < this.bestCost;
  }
}

export const tabu = localSolver({
  name: "tabu",
  description: "Local search that takes the best of a sample of moves, and leaves recently moved queens alone",
  options: [
    { name: "tenure", description: "Steps that a moved queen rests", type: "integer", default: 2, min: 0, max: 1e6 },
    { name: "sample", description: "Most moves evaluated in a step", type: "integer", default: 50, min: 1, max: 1e6 },
  ],
  patience: 200,
  stepper: (walk) => new Tabu(walk),
});
