import type { Budget } from "../../core/budget.ts";
import type { SearchContext } from "../../core/kind.ts";
import type { Board } from "../board.ts";
import { type Metric, printSlides, type Slide } from "./moves.ts";
import { Packing } from "./packing.ts";
import { DIRECTIONS, findPlaces, NOWHERE, type Places } from "./places.ts";
import { LayoutStore } from "./store.ts";

const TARGET = 0;

/** Breadth-first search of any board. */
class GeneralSearch {
  readonly store: LayoutStore;
  private readonly packing: Packing;
  private readonly layout: Int32Array;
  private readonly key: Int32Array;
  private readonly covered: Int32Array;
  private readonly reached: Int32Array;
  private readonly seen: Uint8Array;

  constructor(
    private readonly places: Places,
    private readonly metric: Metric,
    private readonly budget: Budget,
  ) {
    this.packing = new Packing(places.groups);
    this.layout = Int32Array.from(places.groups.flatMap((group) => group.starts));
    this.key = new Int32Array(this.packing.words);
    this.covered = new Int32Array(places.words);
    this.reached = budget.allocate(Int32Array, places.cells.length);
    this.seen = budget.allocate(Uint8Array, places.cells.length);
    this.store = new LayoutStore(this.packing.words, budget);
    this.packing.pack(this.layout, this.key);
    this.store.add(this.key, 0, NOWHERE);
  }

  run(): Slide[] | null {
    const distance = this.places.distances[this.layout[TARGET]];
    if (distance <= 0) return distance === 0 ? [] : null;
    for (let next = 0; next < this.store.count; next++) {
      this.budget.explore();
      if (this.expand(next)) return this.slidesTo(this.store.count - 1);
    }
    return null;
  }

  private expand(index: number): boolean {
    const { layout, store, packing, key, reached } = this;
    const at = index * store.stride;
    packing.unpack(store.records, at, layout);
    this.covered.fill(0);
    for (let piece = 0; piece < layout.length; piece++) this.toggle(layout[piece]);
    for (let piece = 0; piece < layout.length; piece++) {
      const count = this.flood(layout[piece]);
      for (let next = 1; next < count; next++) {
        for (let word = 0; word < key.length; word++) key[word] = store.records[at + word];
        packing.move(layout, piece, reached[next], key, 0);
        if (store.add(key, 0, index) && piece === TARGET && this.places.distances[reached[next]] === 0) return true;
      }
    }
    return false;
  }

  private flood(from: number): number {
    const { reached, seen } = this;
    const { neighbours } = this.places;
    this.toggle(from);
    reached[0] = from;
    seen[from] = 1;
    let count = 1;
    for (let next = 0; next < count && (next === 0 || this.metric === "moves"); next++) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const place = neighbours[reached[next] * DIRECTIONS + direction];
        if (place === NOWHERE || seen[place] || !this.isFree(place)) continue;
        seen[place] = 1;
        reached[count++] = place;
      }
    }
    for (let next = 0; next < count; next++) seen[reached[next]] = 0;
    this.toggle(from);
    return count;
  }

  private toggle(place: number): void {
    const { masks, maskStarts } = this.places;
    for (let at = maskStarts[place]; at < maskStarts[place + 1]; at += 2) this.covered[masks[at]] ^= masks[at + 1];
  }

  private isFree(place: number): boolean {
    const { masks, maskStarts } = this.places;
    for (let at = maskStarts[place]; at < maskStarts[place + 1]; at += 2) {
      if (this.covered[masks[at]] & masks[at + 1]) return false;
    }
    return true;
  }

  private slidesTo(last: number): Slide[] {
    const { store, packing } = this;
    const layoutOf = (index: number): Int32Array => {
      packing.unpack(store.records, index * store.stride, this.layout);
      return this.layout.slice();
    };
    const slides: Slide[] = [];
    for (let index = last; index > 0; ) {
      const after = layoutOf(index);
      index = store.records[index * store.stride + packing.words];
      const before = layoutOf(index);
      const [from] = before.filter((place) => !after.includes(place));
      const [to] = after.filter((place) => !before.includes(place));
      slides.push({ from: this.places.cells[from], to: this.places.cells[to] });
    }
    return slides.reverse();
  }
}

/** Solves any board. Null if it has no solution. */
export function searchGeneral(board: Board, metric: Metric, { budget, stats }: SearchContext): string | null {
  const search = new GeneralSearch(findPlaces(board, budget), metric, budget);
  try {
    const slides = search.run();
    return slides && printSlides(board, slides);
  } finally {
    stats.layouts = search.store.count;
  }
}
