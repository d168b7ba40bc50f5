// Shortens a solution by plan neighbourhood graph search (Nakhost and Müller): it gathers the layouts nearest to those
// of the solution, and takes the shortest way through them.
import { ABSENT, type Budget } from "@solveyard/solver";
import { LayoutGraph } from "./layout-graph.ts";
import type { Places } from "./places.ts";

/** The first neighbourhood has this many layouts for each of the solution's. */
const FIRST_WIDTH = 8;
/** It is widened by this factor after a round that leaves more than this share of the moves. */
const WIDENING = 4;
const SMALL_GAIN = 0.92;

/** Fills `near` breadth-first from all layouts of the path at once. Returns whether that took in every layout. */
function gather(near: LayoutGraph, path: Int32Array[], size: number): boolean {
  near.clear();
  for (const layout of path) near.addRoot(layout);
  for (let parent = 0; parent < near.table.count; parent++) {
    if (near.table.count >= size) return false;
    const end = near.load(parent);
    for (let at = 0; at < end; at += 2) {
      near.keyAfter(near.moves[at], near.moves[at + 1]);
      near.addKey(parent);
    }
  }
  return true;
}

/** Breadth-first search from the start, over the layouts of `near` alone. */
function shortestWithin(near: LayoutGraph, graph: LayoutGraph, start: Int32Array): Int32Array[] {
  graph.clear();
  graph.addRoot(start);
  for (let parent = 0; parent < graph.table.count; parent++) {
    const end = graph.load(parent);
    for (let at = 0; at < end; at += 2) {
      const isGoal = graph.isGoalMove(graph.moves[at], graph.moves[at + 1]);
      graph.keyAfter(graph.moves[at], graph.moves[at + 1]);
      if (!isGoal && near.table.find(graph.key) === ABSENT) continue;
      graph.addKey(parent);
      if (isGoal) return graph.pathToLast();
    }
  }
  throw new Error("the solution has dropped out of its own neighbourhood");
}

/** Yields ever shorter paths, and ends before it has expanded many more than `allowance` layouts. */
export function* shorterPaths(
  places: Places,
  first: Int32Array[],
  allowance: number,
  budget: Budget,
): Generator<Int32Array[]> {
  const near = new LayoutGraph(places, budget);
  const graph = new LayoutGraph(places, budget);
  const end = budget.explored + allowance;
  for (let path = first, width = FIRST_WIDTH, isWhole = false; !isWhole; ) {
    if (path !== first && budget.explored + path.length * width > end) return;
    isWhole = gather(near, path, path.length * width);
    const shorter = shortestWithin(near, graph, path[0]);
    if (shorter.length > path.length * SMALL_GAIN) width *= WIDENING;
    if (shorter.length < path.length) yield shorter;
    path = shorter;
  }
}
