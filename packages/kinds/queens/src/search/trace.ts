// Records how a local search's best score rose, in few enough points to store and draw.
import type { QueensTracePoint } from "../view.ts";

export const MAX_TRACE_POINTS = 64;

/** The best score over effort, thinned evenly as it grows. It always has the first point and the latest. */
export class Trace {
  private kept: QueensTracePoint[] = [];
  private latest: QueensTracePoint | null = null;
  private seen = 0;
  private stride = 1;

  get bestScore(): number | null {
    return this.latest?.[1] ?? null;
  }

  get points(): QueensTracePoint[] {
    return this.latest && this.latest !== this.kept.at(-1) ? [...this.kept, this.latest] : this.kept;
  }

  record(movesEvaluated: number, cost: number): void {
    if (this.latest && -cost <= this.latest[1]) return;
    this.latest = [movesEvaluated, 0 - cost];
    if (this.seen++ % this.stride !== 0) return;
    if (this.kept.push(this.latest) < MAX_TRACE_POINTS) return;
    this.kept = this.kept.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }
}
