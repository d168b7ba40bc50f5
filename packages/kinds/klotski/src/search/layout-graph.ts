// The layouts that a search has met and the moves between them, for the searches that keep every layout.
import { type Budget, StateTable } from "@solveyard/solver";
import type { Slide } from "./moves.ts";
import { Occupancy } from "./occupancy.ts";
import { Packing } from "./packing.ts";
import { type Places, startOf, TARGET } from "./places.ts";

const NO_PARENT = -1;

/** Layouts are numbered in the order in which they are added. One of them at a time is loaded, to list its moves. */
export class LayoutGraph {
  readonly table: StateTable;
  /** The places of the loaded layout's pieces, and the key of the layout that `keyAfter` made last. */
  readonly layout: Int32Array;
  readonly key: Int32Array;
  /** After `load`, two integers for each move: the piece, and the place that it goes to. */
  moves: Int32Array;
  private readonly packing: Packing;
  private readonly occupancy: Occupancy;
  private loaded = 0;
  private parents: Int32Array;

  constructor(
    readonly places: Places,
    private readonly budget: Budget,
  ) {
    this.packing = new Packing(places.groups);
    this.occupancy = new Occupancy(places, budget);
    this.table = new StateTable(budget, this.packing.words);
    this.parents = budget.allocate(Int32Array, this.table.capacity);
    this.moves = budget.allocate(Int32Array, 64);
    this.layout = startOf(places);
    this.key = new Int32Array(this.packing.words);
  }

  /** Adds the layout of `key`, and returns whether it is new. It then has the number `table.count - 1`. */
  addKey(parent: number): boolean {
    const known = this.table.count;
    if (this.table.add(this.key) !== known) return false;
    if (known === this.parents.length) this.parents = this.budget.grow(this.parents, known * 2);
    this.parents[known] = parent;
    return true;
  }

  addRoot(layout: Int32Array): void {
    this.packing.pack(layout, this.key);
    this.addKey(NO_PARENT);
  }

  /** Loads a layout, lists its `moves` and returns the number of integers in the list. */
  load(number: number): number {
    const { layout, occupancy, budget } = this;
    budget.explore();
    this.loaded = number;
    this.packing.unpack(this.table.keys, number * this.table.words, layout);
    occupancy.load(layout);
    let end = 0;
    for (let piece = 0; piece < layout.length; piece++) {
      if (occupancy.likelySteps(layout[piece]) === 0) continue;
      const count = occupancy.flood(layout[piece]);
      if (end + 2 * count > this.moves.length) this.moves = budget.grow(this.moves, 2 * (end + 2 * count));
      for (let at = 1; at < count; at++) {
        this.moves[end++] = piece;
        this.moves[end++] = occupancy.reached[at];
      }
    }
    budget.work(((end + 1) * layout.length) >> 5);
    return end;
  }

  /** Makes `key` that of the loaded layout after a move. */
  keyAfter(piece: number, place: number): void {
    this.table.read(this.loaded, this.key);
    this.packing.move(this.layout, piece, place, this.key);
  }

  isGoalMove(piece: number, place: number): boolean {
    return piece === TARGET && this.places.distances[place] === 0;
  }

  /** The layouts from a root to the one that was added last. */
  pathToLast(): Int32Array[] {
    const path: Int32Array[] = [];
    for (let number = this.table.count - 1; number !== NO_PARENT; number = this.parents[number]) {
      const layout = this.layout.slice();
      this.packing.unpack(this.table.keys, number * this.table.words, layout);
      path.push(layout);
    }
    return path.reverse();
  }

  /** The moves between the layouts of a path. */
  slidesOf(path: Int32Array[]): Slide[] {
    const { cells } = this.places;
    return path.slice(1).map((after, at) => {
      const before = path[at];
      const [from] = before.filter((place) => !after.includes(place));
      const [to] = after.filter((place) => !before.includes(place));
      this.occupancy.load(before);
      return { from: cells[from], to: cells[to], path: this.occupancy.pathOf(from, to) };
    });
  }

  /** Forgets every layout, and keeps the memory. */
  clear(): void {
    this.table.clear();
  }
}
