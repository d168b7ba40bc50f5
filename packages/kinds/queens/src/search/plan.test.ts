import { Budget, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { UNASSIGNED } from "../puzzle.ts";
import { attackingPairs, puzzleOf } from "../testing/puzzles.ts";
import { NONE, Plan } from "./plan.ts";

const STEPS = 1000;

/** Makes a random change or swap, and returns the change in cost that the plan foretold. */
function playRandomMove(plan, random) {
  const [column, partner] = [0, 1].map(() => plan.movable[random.below(plan.movable.length)]);
  if (random.below(2) === 0 && plan.rows[column] !== UNASSIGNED && plan.rows[partner] !== UNASSIGNED) {
    const delta = plan.swapDelta(column, partner);
    plan.swap(column, partner);
    return delta;
  }
  const row = random.below(plan.size + 1) - 1;
  const delta = row === UNASSIGNED ? -plan.attackersOf(column) : plan.changeDelta(column, row);
  plan.assign(column, row);
  return delta;
}

it.each(["1", "2", "4", "7 3,3", "12 0,5 11,0", "30"])("the incremental score of %s equals a full recount", (text) => {
  const plan = new Plan(puzzleOf(text), new Budget());
  const random = new Random(plan.size);
  for (let step = 0; step < STEPS; step++) {
    const foretold = plan.cost + playRandomMove(plan, random);
    const pairs = attackingPairs(plan.rows);
    expect([plan.cost, foretold]).toEqual([pairs.length, pairs.length]);

    const attacked = pairs.flat().filter((column) => plan.movable.includes(column));
    expect(attacked.length > 0 ? attacked : [NONE]).toContain(plan.attacked.draw(random));
    const empty = [...plan.rows.keys()].filter((row) => !plan.rows.includes(row));
    expect(empty.length > 0 ? empty : [NONE]).toContain(plan.emptyRows.draw(random));
  }
});
