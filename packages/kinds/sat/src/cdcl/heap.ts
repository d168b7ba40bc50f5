// VSIDS, from Chaff and MiniSat: each conflict raises the scores of its variables, and all scores fade over time.
import type { Budget } from "@solveyard/solver";

const RESCALE_ABOVE = 1e100;

/** A binary heap of variables, in which no child has a higher score than its parent. */
export class ScoreHeap {
  scores = new Float64Array(0);
  /** From place 1, so that the children of place `p` are `2p` and `2p + 1`. */
  private heap = new Int32Array(0);
  /** By variable; 0 for one that is not in the heap. */
  private places = new Int32Array(0);
  private size = 0;
  private increment = 1.5;

  constructor(private readonly budget: Budget) {}

  reserve(capacity: number): void {
    this.scores = this.budget.grow(this.scores, capacity);
    this.heap = this.budget.grow(this.heap, capacity);
    this.places = this.budget.grow(this.places, capacity);
  }

  insert(variable: number): void {
    if (this.places[variable] === 0) this.siftUp(variable, ++this.size);
  }

  /** The variable with the highest score, or 0 if there is none. */
  peek(): number {
    return this.size === 0 ? 0 : this.heap[1];
  }

  pop(): void {
    const { heap, places, scores } = this;
    places[heap[1]] = 0;
    const variable = heap[this.size--];
    const { size } = this;
    if (size === 0) return;
    const score = scores[variable];
    let place = 1;
    for (let child = 2; child <= size; child = 2 * place) {
      if (child < size && scores[heap[child + 1]] > scores[heap[child]]) child++;
      const below = heap[child];
      if (scores[below] <= score) break;
      heap[place] = below;
      places[below] = place;
      place = child;
    }
    heap[place] = variable;
    places[variable] = place;
  }

  bump(variable: number): void {
    this.scores[variable] += this.increment;
    if (this.places[variable] !== 0) this.siftUp(variable, this.places[variable]);
  }

  /** Raising later bumps has the effect of lowering every score. */
  decay(factor: number): void {
    this.increment /= factor;
    if (this.increment < RESCALE_ABOVE) return;
    for (let variable = 0; variable < this.scores.length; variable++) this.scores[variable] /= RESCALE_ABOVE;
    this.increment /= RESCALE_ABOVE;
  }

  private siftUp(variable: number, from: number): void {
    const { heap, places, scores } = this;
    const score = scores[variable];
    let place = from;
    while (place > 1) {
      const above = heap[place >> 1];
      if (scores[above] >= score) break;
      heap[place] = above;
      places[above] = place;
      place >>= 1;
    }
    heap[place] = variable;
    places[variable] = place;
  }
}
