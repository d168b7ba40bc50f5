// Closes the gap between the shortest solution known and the highest lower bound, with searches that take turns on
// each side. When the two meet, the solution is optimal. The optimal solvers and `optimize` are both this file, with
// different shares for the two sides.
import { Budget, BudgetSpent, Random, type SearchContext } from "@solveyard/solver";
import { findDeadGroups } from "../auto/dead-groups.ts";
import { largenessOf, PORTFOLIO, runStrategies } from "../auto/portfolio.ts";
import { type SearchSpace, UNSOLVABLE } from "../auto/search-space.ts";
import { SharedTables } from "../auto/shared-tables.ts";
import { pushesOfSolution } from "../auto/solution.ts";
import { compareLines, type Line, lengthOf, lineOf, type Objective } from "../optimize/line.ts";
import { Optimizer } from "../optimize/optimizer.ts";
import { reroute } from "../optimize/reroute.ts";
import type { Board } from "../search/board.ts";
import { advance, EFFORT_PER_MS, Effort } from "../search/effort.ts";
import { interleave, type Slices, type Task } from "../search/scheduler.ts";
import { relaxedBounds } from "./bound/relaxed-bound.ts";
import { BoundHistory } from "./bound-history.ts";
import { ShortestSearch } from "./search.ts";

const REROUTING = 100 * EFFORT_PER_MS;

/** The searches, by the names that `stats.strategy` gives them. */
type Side = "a-star" | "relaxation" | "shortening" | "dead-groups";

type Prover = "a-star" | "relaxation" | "auto";

/** Each search's part of the effort, and how long it waits before it starts: see `Task`. */
export type Shares = Record<Side, { share(gap: Gap): number; delay: number }>;

export class Gap {
  /** No solution is shorter than this by the objective. It is infinite once the level is known to have none. */
  lowerBound = 1;
  best: Line | null = null;
  /** The search that gave the lower bound. */
  prover: Prover = "a-star";
  /** The searches that have ended, or were stopped for lack of memory. */
  readonly ended = new Set<Side>();
  readonly effort: Effort;
  private readonly histories = { "a-star": new BoundHistory(), relaxation: new BoundHistory() };
  private tables: SharedTables | null = null;
  private madeLargeness: number | null = null;
  /** A*, until it has handed in its solution. */
  private exact: ShortestSearch | null = null;

  constructor(
    readonly board: Board,
    readonly objective: Objective,
    private readonly context: SearchContext,
  ) {
    this.effort = new Effort(context.budget);
  }

  get upperBound(): number {
    return this.best === null ? Infinity : lengthOf(this.best, this.objective);
  }

  get isClosed(): boolean {
    if (this.lowerBound > this.upperBound) throw new Error("a lower bound has passed a known solution");
    return this.lowerBound === this.upperBound;
  }

  /** Made on first use, since A* proves an easy level before any other search starts. */
  get rules(): SearchSpace {
    this.tables ??= new SharedTables(this.board, this.effort, this.context.seed);
    return this.tables.forward;
  }

  /** From 0 for a small board to 1 for a large one. */
  get largeness(): number {
    this.madeLargeness ??= largenessOf(this.rules.distances);
    return this.madeLargeness;
  }

  /** Whether the relaxation gives a higher bound than A* does for the same effort. */
  get favoursRelaxation(): boolean {
    if (this.ended.has("relaxation")) return this.prover === "relaxation";
    return this.histories.relaxation.isAheadOf(this.histories["a-star"]);
  }

  offer(line: Line): void {
    if (this.best !== null && compareLines(line, this.best, this.objective) >= 0) return;
    this.best = line;
  }

  /** Takes the solution that A* holds but has not proved optimal. It is for when a limit has struck, and so is not counted. */
  takeUnproved(): void {
    const pushes = this.exact?.solution();
    if (pushes) this.offer(lineOf(this.board, pushes, new Effort(new Budget())));
    this.exact = null;
  }

  /** Runs the searches a slice at a time. The caller stops when the gap `isClosed`, or when it has waited enough. */
  narrow(shares: Shares): Slices<unknown> {
    const starts: [Side, () => Slices<never>][] = [
      ["a-star", () => this.timed(this.histories["a-star"], this.searchExactly())],
      ["shortening", () => this.shorten()],
      ["dead-groups", () => findDeadGroups(this.rules)],
    ];
    // The relaxation counts pushes. As a bound on moves, that is far below what A* soon reaches.
    if (this.objective === "pushes")
      starts.push(["relaxation", () => this.timed(this.histories.relaxation, this.relax())]);
    else this.ended.add("relaxation");
    const tasks = starts.map(
      ([name, start]): Task<never> => ({
        name,
        delay: shares[name].delay,
        share: () => shares[name].share(this),
        start: () => this.whileMemoryLasts(name, start),
      }),
    );
    return interleave(this.effort, tasks);
  }

  private raise(bound: number, side: Prover): void {
    if (side !== "auto") this.histories[side].record(bound);
    if (bound <= this.lowerBound) return;
    this.lowerBound = bound;
    this.prover = side;
  }

  /** A search that runs out of memory ends alone, and leaves what it held to the others. */
  private *whileMemoryLasts(side: Side, start: () => Slices<never>): Slices<never> {
    try {
      // The dead groups outlive their search.
      yield* side === "dead-groups" ? start() : this.withOwnMemory(start);
    } catch (error) {
      if (!(error instanceof BudgetSpent) || error.limit !== "memory") throw error;
    }
    this.ended.add(side);
    return null;
  }

  /** Counts what a search takes from the budget in its own slices, and gives that back when it ends. */
  private *withOwnMemory<Result>(start: () => Slices<Result>): Slices<Result> {
    const { budget } = this.context;
    let others = budget.heldBytes;
    try {
      const slices = start();
      for (;;) {
        const { done, value } = slices.next();
        if (done) return value;
        const own = budget.heldBytes - others;
        yield value;
        others = budget.heldBytes - own;
      }
    } finally {
      budget.release(budget.heldBytes - others);
    }
  }

  /** Charges the effort of each slice to a search's history. */
  private *timed(history: BoundHistory, slices: Slices<never>): Slices<never> {
    for (let before = this.effort.spent; !slices.next().done; before = this.effort.spent) {
      history.spent += this.effort.spent - before;
      yield;
    }
    return null;
  }

  private *searchExactly(): Slices<never> {
    const search = new ShortestSearch(this.board, this.objective, this.effort);
    this.exact = search;
    try {
      search.start();
      for (const _ of advance(this.effort, search)) {
        if (!search.isLive) break;
        this.raise(search.lowerBound, "a-star");
        yield;
        search.beat(this.upperBound);
      }
      const pushes = search.solution();
      if (pushes !== null) this.offer(lineOf(this.board, pushes, this.effort));
      this.exact = null;
    } finally {
      this.takeUnproved();
      this.raise(search.lowerBound, "a-star");
    }
    return null;
  }

  private *relax(): Slices<never> {
    for (const { bound, pushes } of relaxedBounds(this.rules)) {
      this.raise(bound, "relaxation");
      if (pushes) this.offer(lineOf(this.board, pushes, this.effort));
      yield;
    }
    return null;
  }

  /** Runs `auto` until it or another search has a solution. */
  private *findSolution(): Slices<never> {
    const tables = new SharedTables(this.board, this.effort, this.context.seed);
    const slices = runStrategies(tables, PORTFOLIO);
    while (this.best === null && !this.isClosed) {
      const { done, value } = slices.next();
      if (!done) yield;
      else if (value === null) break;
      else if (value.result === UNSOLVABLE) this.raise(Infinity, "auto");
      else this.offer(lineOf(this.board, pushesOfSolution(value.result, tables.position), this.effort));
    }
    return null;
  }

  private *shorten(): Slices<never> {
    const { board, effort } = this;
    if (this.best === null) yield* this.withOwnMemory(() => this.findSolution());
    if (this.best === null) return null;
    this.offer(lineOf(board, reroute(board, this.best.pushes, effort, REROUTING), effort));
    yield;
    const optimizer = new Optimizer(this.rules, this.objective, this.best, new Random(this.context.seed));
    for (const _ of optimizer.improve()) {
      this.offer(optimizer.best);
      yield;
      optimizer.offer(this.best);
    }
    return null;
  }
}
