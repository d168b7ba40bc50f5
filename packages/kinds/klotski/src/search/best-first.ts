// Finds some solution of a board of any size, by best-first width search (Lipovetzky and Geffner, 2017): novel layouts
// go first, and of those the one with the lowest estimate. No layout is ever dropped, so the search is complete.
import { BucketQueue, type Budget } from "@solveyard/solver";
import type { LayoutGraph } from "./layout-graph.ts";
import { Novelty } from "./novelty.ts";
import { Obstruction } from "./obstruction.ts";
import { startOf } from "./places.ts";

/**
 * When the novel layouts run out, the estimate alone would keep the search in one dead end. So after this many others,
 * it forgets what it has seen, and spreads out again from the best of them.
 */
const STALE_BEFORE_RESET = 1000;

/** The layouts of a solution from a start that is not solved, or null if there is none. */
export function findPath(graph: LayoutGraph, budget: Budget): Int32Array[] | null {
  const { layout, places, table } = graph;
  const novelty = new Novelty(places, budget);
  const obstruction = new Obstruction(places, budget);
  const novel = new BucketQueue(budget);
  const others = new BucketQueue(budget);
  graph.addRoot(startOf(places));
  novel.push(0, 0, 0);
  for (let stale = 0; novel.size + others.size > 0; ) {
    const queue = novel.size > 0 ? novel : others;
    if (queue === others && ++stale % STALE_BEFORE_RESET === 0) novelty.clear();
    queue.pop();
    const parent = queue.first;
    const end = graph.load(parent);
    for (let at = 0; at < end; at += 2) {
      const piece = graph.moves[at];
      const place = graph.moves[at + 1];
      graph.keyAfter(piece, place);
      if (!graph.addKey(parent)) continue;
      if (graph.isGoalMove(piece, place)) return graph.pathToLast();
      const from = layout[piece];
      layout[piece] = place;
      (novelty.add(layout, piece) ? novel : others).push(obstruction.estimate(layout), table.count - 1, 0);
      layout[piece] = from;
    }
  }
  return null;
}
