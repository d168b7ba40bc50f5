// The min-conflicts local search of Minton, Johnston, Philips and Laird, with some random steps.
import { localSolver, type Stepper, type Walk } from "./local.ts";

/** One of the rows where a queen would be attacked least, its own among them. */
function leastAttackedRow({ plan, random }: Walk, column: number): number {
  let best = plan.rows[column];
  let fewest = plan.attackersOf(column);
  let ties = 1;
  for (let row = 0; row < plan.size; row++) {
    const attackers = plan.queensThrough(column, row);
    if (attackers > fewest) continue;
    ties = attackers < fewest ? 1 : ties + 1;
    fewest = attackers;
    if (random.below(ties) === 0) best = row;
  }
  return best;
}

function stepper(walk: Walk): Stepper {
  const { plan, random, budget } = walk;
  const noise = Number(walk.options.noise);
  return {
    begin(): void {},
    step(): void {
      const column = plan.attacked.draw(random);
      const wanders = random.fraction() < noise;
      budget.explore(wanders ? 1 : plan.size);
      plan.assign(column, wanders ? random.below(plan.size) : leastAttackedRow(walk, column));
    },
  };
}

export const minConflicts = localSolver({
  name: "min-conflicts",
  description: "Local search that moves an attacked queen to the row where it is attacked least",
  options: [
    {
      name: "noise",
      description: "The share of steps that take a random row instead",
      type: "number",
      default: 0.01,
      min: 0,
      max: 1,
    },
  ],
  patience: 1000,
  stepper,
});
