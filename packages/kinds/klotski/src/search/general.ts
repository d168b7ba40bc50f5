// The optimal search for boards of any size and with pieces of any shape.
import type { Budget, SearchContext } from "@solveyard/solver";
import type { Board } from "../board.ts";
import { Frontier } from "./frontier.ts";
import { History } from "./history.ts";
import { type Metric, printSlides, type Slide } from "./moves.ts";
import { firstDirection, Occupancy } from "./occupancy.ts";
import { Packing } from "./packing.ts";
import { DIRECTIONS, findPlaces, NOWHERE, type Places, startOf, TARGET } from "./places.ts";

/** A piece has a mark for each direction, so a word holds those of eight pieces. */
const ALL_DIRECTIONS = 0b1111;
/** A move is stored as its piece above the number of its new place in the piece's group, which is at most a board's cells. */
const PIECE_SHIFT = 16;

/**
 * Breadth-first search of any board, which keeps only two layers of layouts.
 *
 * Every move can be undone, so a layout's neighbours lie in its own layer, the one before or the one after. Whenever a
 * move reaches a layout, new or not, the way back is marked there and is never tried; so no move leads to the layer
 * before, and that layer need not be kept.
 * - Counting steps, the way back is the opposite step. A step changes the parity of the sum of all rows and columns,
 *   so it never stays within a layer either.
 * - Counting moves, it is every move of that piece: each leads to a layout that the same piece has just reached.
 */
class GeneralSearch {
  readonly history: History;
  private readonly packing: Packing;
  private readonly frontier: Frontier;
  private readonly occupancy: Occupancy;
  /** The layout being expanded: its places, its record's offset and its number. */
  private readonly layout: Int32Array;
  private at = 0;
  private number = 0;
  private readonly key: Int32Array;
  private readonly wholePaths: boolean;

  constructor(
    private readonly places: Places,
    metric: Metric,
    private readonly budget: Budget,
  ) {
    this.wholePaths = metric === "moves";
    this.packing = new Packing(places.groups);
    this.layout = startOf(this.places);
    this.key = new Int32Array(this.packing.words);
    this.occupancy = new Occupancy(places, budget);
    this.frontier = new Frontier(this.key.length, Math.ceil(this.layout.length / 8), this.wholePaths, budget);
    this.history = new History(budget);
    this.packing.pack(this.layout, this.key);
    this.frontier.find(this.key);
    this.history.add(NOWHERE, 0);
  }

  /** A shortest way to the goal, or null if there is none. */
  run(): Slide[] | null {
    const { frontier } = this;
    // What the target cannot reach on the empty board, it cannot reach among other pieces.
    const distance = this.places.distances[this.layout[TARGET]];
    if (distance <= 0) return distance === 0 ? [] : null;
    for (frontier.advance(); frontier.currentEnd > 0; frontier.advance()) {
      for (this.at = 0; this.at < frontier.currentEnd; this.at += frontier.stride, this.number++) {
        this.budget.explore();
        if (this.expand()) return this.slides();
      }
    }
    return null;
  }

  /** Stores the layouts that follow, and stops at the first that is a goal. */
  private expand(): boolean {
    const { layout, occupancy, frontier } = this;
    this.packing.unpack(frontier.records, this.at, layout);
    occupancy.load(layout);
    for (let first = 0; first < layout.length; first += 8) {
      const end = Math.min(first + 8, layout.length);
      let steps = 0;
      for (let piece = first; piece < end; piece++) steps |= occupancy.likelySteps(layout[piece]) << (4 * piece);
      steps &= ~frontier.records[this.at + this.key.length + (first >> 3)];
      while (steps !== 0) {
        const shift = firstDirection(steps) & ~3;
        const piece = first + (shift >> 2);
        if (this.wholePaths ? this.slide(piece) : this.step(piece, (steps >>> shift) & ALL_DIRECTIONS)) return true;
        steps &= ~(ALL_DIRECTIONS << shift);
      }
    }
    return false;
  }

  private slide(piece: number): boolean {
    const { occupancy } = this;
    const count = occupancy.flood(this.layout[piece]);
    for (let next = 1; next < count; next++)
      if (this.reach(piece, occupancy.reached[next], ALL_DIRECTIONS)) return true;
    return false;
  }

  private step(piece: number, likely: number): boolean {
    const from = this.layout[piece];
    for (let steps = this.occupancy.confirm(from, likely); steps !== 0; steps &= steps - 1) {
      const direction = firstDirection(steps);
      if (this.reach(piece, this.places.neighbours[from * DIRECTIONS + direction], 1 << (direction ^ 1))) return true;
    }
    return false;
  }

  /** Stores or finds the layout with `piece` at `place`, and marks the ways back. True if it is a goal. */
  private reach(piece: number, place: number, waysBack: number): boolean {
    const { frontier, key, packing, at } = this;
    this.budget.work(key.length >> 2);
    for (let word = 0; word < key.length; word++) key[word] = frontier.records[at + word];
    const moved = packing.move(this.layout, piece, place, key);
    const { end } = frontier;
    const found = frontier.find(key);
    frontier.records[found + key.length + (moved >> 3)] |= waysBack << (4 * moved);
    if (found !== end) return false;
    this.history.add(this.number, (piece << PIECE_SHIFT) | (place - packing.base[piece]));
    return piece === TARGET && this.places.distances[place] === 0;
  }

  private slides(): Slide[] {
    const { cells } = this.places;
    const layout = startOf(this.places);
    return this.history.movesToLast().map((move) => {
      const piece = move >> PIECE_SHIFT;
      const from = layout[piece];
      const to = this.packing.base[piece] + move - (piece << PIECE_SHIFT);
      this.occupancy.load(layout);
      layout[piece] = to;
      layout.sort();
      return { from: cells[from], to: cells[to], path: this.occupancy.pathOf(from, to) };
    });
  }
}

/** Solves any board. Null if it has no solution. */
export function searchGeneral(board: Board, metric: Metric, { budget, stats }: SearchContext): string | null {
  const search = new GeneralSearch(findPlaces(board, budget), metric, budget);
  try {
    const slides = search.run();
    return slides && printSlides(slides, board.width);
  } finally {
    stats.layouts = search.history.count;
  }
}
