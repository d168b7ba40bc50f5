import { Budget } from "@solveyard/solver";
import { expect, it } from "vitest";
import { printLevel } from "../level.ts";
import { Board } from "../search/board.ts";
import { Effort, finish } from "../search/effort.ts";
import { DEAD } from "../search/search-tree.ts";
import { isSolvable } from "../testing/plain-search.ts";
import { AimGuide } from "./aim-guide.ts";
import { NoveltySearch } from "./novelty-search.ts";
import { RETARGET } from "./settings.ts";
import { SharedTables } from "./shared-tables.ts";
import { scrambled } from "./testing/samples.ts";

const SHAPE = { width: 7, height: 7, boxes: 4, wallShare: 0.2, steps: 2000 };

it("what follows from a dead position is dropped, and unpruned search cannot solve any of it", () => {
  let followers = 0;
  for (let seed = 0; seed < 600; seed++) {
    const { level } = scrambled(seed, SHAPE);
    const shared = new SharedTables(new Board(level), new Effort(new Budget()), seed);
    const { board, forward, position } = shared;
    const { tree, distances, roots } = forward;
    const settings = shared.draw(RETARGET, seed);
    const guide = new AimGuide(distances, shared.matchingTo(distances), settings, forward.survey, shared);
    const search = new NoveltySearch(forward, guide, settings, position, roots);
    finish(search);
    expect(search.finish, printLevel(level)).not.toBeNull();
    for (let state = 1; state < tree.table.count; state++) {
      if (tree.statuses[state] !== DEAD) continue;
      if (tree.statuses[tree.parentOf(state)] === DEAD) followers++;
      expect(isSolvable(board, forward.boxesOf(state, position), position.player), printLevel(level)).toBe(false);
    }
  }
  expect(followers).toBeGreaterThan(10);
});
