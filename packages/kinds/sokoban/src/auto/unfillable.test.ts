import { Budget, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import { isSolvable } from "../testing/plain-search.ts";
import { Allowance } from "../unsolvable/allowance.ts";
import { Floor } from "../unsolvable/floor.ts";
import { hasUnfillableGoal } from "../unsolvable/unfillable.ts";
import { SharedTables } from "./shared-tables.ts";
import { scrambled } from "./testing/samples.ts";
import { UnfillableGoals } from "./unfillable.ts";

it("goals are called unfillable only where unpruned search fails, and the checker's own test agrees", () => {
  const counts = { flagged: 0, solvable: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const { level } = scrambled(seed, { width: 6, height: 6, boxes: 4, wallShare: 0.1, steps: 500 });
    const { board, position, forward, effort } = new SharedTables(new Board(level), new Effort(new Budget()), 1);
    const { dead } = forward.distances;
    const test = new UnfillableGoals(board, dead, effort);
    const freeze = new Freeze(board, dead);
    const random = new Random(seed);
    const pick = (squares) => squares.splice(random.below(squares.length), 1)[0];
    for (let turn = 0; turn < 20; turn++) {
      // All boxes but one or two are on goals, so that many freeze there.
      const goals = [...board.goals];
      const boxes = Array.from({ length: 2 + random.below(2) }, () => pick(goals));
      const others = [...Array(board.size).keys()].filter((square) => !boxes.includes(square));
      while (boxes.length < board.boxes.length) boxes.push(pick(others));
      position.set(boxes, pick(others));
      if (freeze.checkAll(position.occupied, position.boxes, position.count)) continue;
      const isDead = test.isDead(position.occupied, freeze.frozen, freeze.count);
      const where = `${boxes} ${position.player}\n${printLevel(level)}`;
      const cells = { boxes: boxes.map((box) => board.cellOf[box]), player: board.cellOf[position.player] };
      expect(hasUnfillableGoal(new Floor(level), cells, new Allowance(Infinity)), where).toBe(isDead);
      if (isDead) counts.flagged++;
      if (!isSolvable(board, boxes, position.player)) continue;
      expect(isDead, where).toBe(false);
      if (freeze.count > 0) counts.solvable++;
    }
  }
  expect(counts.flagged).toBeGreaterThan(20);
  expect(counts.solvable).toBeGreaterThan(20);
});
