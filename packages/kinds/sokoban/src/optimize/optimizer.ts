// Shortens a solution by searching one vicinity of it after another (large neighbourhood search). It first descends
// through a fixed list of ever wider vicinities, and then draws them at random, larger the longer nothing is gained.
import type { Random } from "@solveyard/solver";
import type { PushRules } from "../search/push-rules.ts";
import { FilteredSearch } from "./filtered-search.ts";
import { compareLines, type Line, lengthOf, type Objective } from "./line.ts";
import { type Displacement, Neighbourhoods, type Window } from "./neighbourhoods.ts";
import { Vicinity } from "./vicinity.ts";

/** One kind of vicinity, and a first guess at the nodes that searching it takes for each push of its window. */
interface Stage {
  nodesPerPush: number;
  fill(window: Window): void;
}

/** A search of the descent should take about this many nodes, so that gains come often and its tables stay in cache. */
const DESCENT_NODES = 250_000;
/** A search is given up when it takes this many times what was planned. */
const OVERRUN = 3;
const SHORTEST_WINDOW = 12;
/** Each window starts this far through the one before. */
const WINDOW_STRIDE = 0.7;
/** About one arrangement in this many of a vicinity can be reached, on a board with room to move. */
const ARRANGEMENTS_PER_NODE = 4;

/** So many stages of the descent are run again after each gain of a random search. */
const CHEAP_STAGES = 3;
const FIRST_RANDOM_NODES = 8000;
const MOST_RANDOM_NODES = 4_000_000;
/** Random searches grow by this factor with each one that gains nothing, and end after so many at the largest size. */
const GROWTH = 1.02;
const MOST_FAILURES = 1000;
/** Filling a vicinity with more arrangements for each node would cost more than searching it. */
const MOST_ARRANGEMENTS_PER_NODE = 64;
const BYTES_PER_NODE = 160;
const MEMORY_SHARE = 0.4;

/** The shapes that random vicinities are drawn from: see `Displacement`. `boxes` is how many are free. */
const SHAPES = [
  { boxes: 4, widths: [Infinity], pushedWidth: 12 },
  { boxes: Infinity, widths: [20], pushedWidth: 8 },
  { boxes: 2, widths: [40, 40], pushedWidth: 0 },
  { boxes: 3, widths: [Infinity, 8], pushedWidth: 0 },
  { boxes: 4, widths: [12, 12], pushedWidth: 0 },
  { boxes: 8, widths: [20, 4], pushedWidth: 0 },
  { boxes: 3, widths: [10, 10, 10], pushedWidth: 0 },
  { boxes: 6, widths: [4, 4, 4], pushedWidth: 0 },
  { boxes: 5, widths: [5, 5, 5, 5], pushedWidth: 0 },
];

export class Optimizer {
  private readonly vicinity: Vicinity;
  private readonly neighbourhoods: Neighbourhoods;
  private readonly search: FilteredSearch;
  private readonly stages: Stage[];
  /** By shape, how many arrangements its vicinities have lately held for each node that was reached. */
  private readonly arrangementsPerNode = SHAPES.map(() => ARRANGEMENTS_PER_NODE);
  private readonly mostNodes: number;
  /** The effort at which the present descent must stop. */
  private end = Infinity;

  constructor(
    private readonly rules: PushRules,
    private readonly objective: Objective,
    public best: Line,
    private readonly random: Random,
  ) {
    const { distances, effort } = rules;
    const { board } = distances;
    this.vicinity = new Vicinity(board, effort);
    this.search = new FilteredSearch(rules, this.vicinity);
    const neighbourhoods = new Neighbourhoods(board, distances.dead, this.vicinity, effort);
    this.neighbourhoods = neighbourhoods;
    const memory = effort.budget.limits.memoryBytes * MEMORY_SHARE;
    this.mostNodes = Math.min(MOST_RANDOM_NODES, memory / (BYTES_PER_NODE + board.size / 2) / OVERRUN);
    const isFree = new Uint8Array(board.boxes.length).fill(1);
    const displacing = (widths: number[], pushedWidth = 0): Stage => ({
      nodesPerPush: neighbourhoods.sizeOf({ widths, isFree, pushedWidth }) / ARRANGEMENTS_PER_NODE,
      fill: (window) => neighbourhoods.displace(window, { widths, isFree, pushedWidth }),
    });
    const reordering = (runs: number, reach: number): Stage => ({
      nodesPerPush: runs * reach,
      fill: (window) => neighbourhoods.reorder(window, runs, reach),
    });
    this.stages = [
      displacing([], 20),
      reordering(1, 3),
      reordering(2, 12),
      displacing([4]),
      reordering(4, 30),
      displacing([12]),
      displacing([30]),
      displacing([Infinity]),
    ];
  }

  /** Goes on from this solution, if it is better than the optimiser's own. */
  offer(line: Line): void {
    if (compareLines(line, this.best, this.objective) < 0) this.best = line;
  }

  /** Descends and then searches at random, and yields after each search. It ends only when large searches keep failing. */
  *improve(): Generator<undefined, null> {
    yield* this.descend();
    for (let failures = 0, nodes = FIRST_RANDOM_NODES; failures < MOST_FAILURES; yield) {
      const before = lengthOf(this.best, this.objective);
      this.searchAtRandom(Math.min(nodes, this.mostNodes));
      if (lengthOf(this.best, this.objective) < before) {
        failures = 0;
        yield* this.descend(Infinity, CHEAP_STAGES);
      } else if (nodes < this.mostNodes) nodes *= GROWTH;
      else failures++;
    }
    return null;
  }

  /** Searches each stage's vicinity along the whole solution, again and again until that gains nothing. */
  *descend(allowance = Infinity, stageCount = this.stages.length): Generator<undefined> {
    const { effort } = this.rules;
    this.end = effort.spent + allowance;
    for (let at = 0; at < stageCount && effort.spent < this.end; ) {
      const before = lengthOf(this.best, this.objective);
      yield* this.sweep(this.stages[at]);
      if (lengthOf(this.best, this.objective) === before) at++;
    }
    this.end = Infinity;
  }

  /** Covers the solution with overlapping windows, each as long as one search can afford. */
  private *sweep(stage: Stage): Generator<undefined> {
    const { effort } = this.rules;
    for (let first = 0; first < this.best.pushes.length && effort.spent < this.end; yield) {
      const count = this.best.pushes.length;
      const affordable = (this.end - effort.spent) / this.search.effortPerNode - count;
      if (affordable < count / 2) return;
      // Every search walks the whole solution, so a window must be worth at least that much.
      const nodes = Math.min(Math.max(DESCENT_NODES, count), this.mostNodes, affordable);
      const length = Math.max(Math.floor(nodes / stage.nodesPerPush), SHORTEST_WINDOW);
      const last = Math.min(first + length, count);
      this.neighbourhoods.follow(this.best.pushes);
      stage.fill({ first, last });
      const line = this.search.run(this.objective, count + Math.min(nodes * OVERRUN, affordable * 1.5));
      stage.nodesPerPush = Math.max((this.search.expanded - count) / (last - first), 1) * (line === null ? 1.5 : 1);
      if (line === null && length > SHORTEST_WINDOW) continue;
      if (line !== null) this.best = line;
      first = last === count ? Infinity : first + Math.ceil(length * WINDOW_STRIDE);
    }
  }

  private searchAtRandom(nodes: number): void {
    const { random, neighbourhoods } = this;
    const count = this.best.pushes.length;
    const centre = random.below(count);
    neighbourhoods.follow(this.best.pushes);
    const shape = random.below(SHAPES.length);
    const { boxes, widths, pushedWidth } = SHAPES[shape];
    const extra = random.below(1 + Math.floor(Math.log2(1 + nodes / FIRST_RANDOM_NODES)));
    const isFree = neighbourhoods.chooseBoxes(centre, boxes + extra, random);
    const displacement: Displacement = { widths, isFree, pushedWidth };
    const length = (nodes * this.arrangementsPerNode[shape]) / neighbourhoods.sizeOf(displacement);
    if (length < 2) return;
    const reach = Math.ceil(length / 2);
    const window = { first: Math.max(centre - reach, 0), last: Math.min(centre + reach, count) };
    neighbourhoods.displace(window, displacement);
    const line = this.search.run(this.objective, count + nodes * OVERRUN);
    const measured = (neighbourhoods.sizeOf(displacement) * (window.last - window.first)) / this.search.expanded;
    this.arrangementsPerNode[shape] = Math.min(
      Math.sqrt(measured * this.arrangementsPerNode[shape]),
      MOST_ARRANGEMENTS_PER_NODE,
    );
    if (line !== null) this.best = line;
  }
}
