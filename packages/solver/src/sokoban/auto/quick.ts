import type { Budget } from "../../core/budget.ts";
import { type Board, FREE, HAS_BOX } from "../search/board.ts";
import { BucketQueue } from "../search/bucket-queue.ts";
import type { Distances } from "../search/distances.ts";
import { Freeze } from "../search/freeze.ts";
import { Matching, NO_MATCHING } from "../search/matching.ts";
import { NO_CORRAL, PiCorral } from "../search/pi-corral.ts";
import { keyOf, keyWords, readBoxes, toggleBox } from "../search/position-key.ts";
import { Reach } from "../search/reach.ts";
import { StateTable } from "../search/state-table.ts";

const ROOT = 0;

/** A complete best-first search over single pushes. */
export function quickSearch(board: Board, distances: Distances, budget: Budget): number[] | null {
  const { next } = board;
  const { dead } = distances;
  const table = new StateTable(budget, keyWords(board));
  const queue = new BucketQueue(budget);
  const reach = new Reach(board);
  const freeze = new Freeze(board, dead);
  const corral = new PiCorral(board, dead);
  const matching = new Matching(distances, budget);
  const occupied = board.occupancy();
  const boxes = board.boxes.slice();
  const key = keyOf(board, boxes, reach.fill(occupied, board.player));
  let trail = budget.allocate(Int32Array, 512);
  const pathTo = (state: number, last: number): number[] => {
    const pushes = [last];
    for (let at = state; at !== ROOT; at = trail[at * 2]) pushes.push(trail[at * 2 + 1]);
    return pushes.reverse();
  };
  for (let state = table.add(key); ; ) {
    budget.explore();
    if (matching.solve(boxes) !== NO_MATCHING) {
      const forced = matching.cost === 0 ? NO_CORRAL : corral.find(occupied, boxes, boxes.length, reach);
      const count = forced === NO_CORRAL ? boxes.length * 4 : forced;
      for (let at = 0; at < count; at++) {
        const push = forced === NO_CORRAL ? boxes[at >> 2] * 4 + (at & 3) : corral.pushes[at];
        const to = next[push];
        if (dead[to] || occupied[to] !== FREE || !reach.has(next[push ^ 2])) continue;
        occupied[push >> 2] = FREE;
        occupied[to] = HAS_BOX;
        const frozen = freeze.check(occupied, to);
        occupied[to] = FREE;
        occupied[push >> 2] = HAS_BOX;
        const cost = frozen ? NO_MATCHING : matching.costAfter(boxes.indexOf(push >> 2), to);
        if (cost === 0) return pathTo(state, push);
        if (cost !== NO_MATCHING) queue.push(cost, state, push);
      }
    }
    for (const known = table.count; table.count === known; ) {
      if (!queue.pop()) return null;
      for (let box = 0; box < boxes.length; box++) occupied[boxes[box]] = FREE;
      table.read(queue.first, key);
      toggleBox(key, queue.second >> 2);
      toggleBox(key, next[queue.second]);
      readBoxes(key, boxes);
      for (let box = 0; box < boxes.length; box++) occupied[boxes[box]] = HAS_BOX;
      key[0] = reach.fill(occupied, queue.second >> 2);
      state = table.add(key);
    }
    if (state * 2 === trail.length) trail = budget.grow(trail, state * 4);
    trail[state * 2] = queue.first;
    trail[state * 2 + 1] = queue.second;
  }
}
