// A worker's solver processes. Only so many may run at once. A suspended search keeps its process but gives up its turn, so
// there can be more processes than turns.
import { MEGABYTE } from "@solveyard/contracts";
import { Lane, type LaneOptions } from "@solveyard/runner";

export class LanePool {
  private readonly lanes = new Set<Lane>();
  private readonly idle: Lane[];
  private freeTurns: number;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly options: LaneOptions,
    private readonly size: number,
  ) {
    this.freeTurns = size;
    this.idle = Array.from({ length: size }, () => this.newLane());
    for (const lane of this.idle) lane.warm();
  }

  get residentMb(): number {
    return [...this.lanes].reduce((total, lane) => total + lane.residentBytes, 0) / MEGABYTE;
  }

  /** Resolves with false if the signal aborts first. A search that resumes goes ahead of slices that have not begun. */
  takeTurn(signal: AbortSignal, resuming: boolean): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    if (this.freeTurns > 0) {
      this.freeTurns--;
      return Promise.resolve(true);
    }
    return new Promise((resolve) => {
      const give = (): void => {
        signal.removeEventListener("abort", leave);
        resolve(true);
      };
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(give), 1);
        resolve(false);
      };
      signal.addEventListener("abort", leave, { once: true });
      if (resuming) this.waiting.unshift(give);
      else this.waiting.push(give);
    });
  }

  endTurn(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.freeTurns++;
  }

  takeLane(): Lane {
    return this.idle.pop() ?? this.newLane();
  }

  returnLane(lane: Lane): void {
    if (this.idle.length < this.size) this.idle.push(lane);
    else lane.close().then(() => this.lanes.delete(lane));
  }

  async close(): Promise<void> {
    await Promise.all([...this.lanes].map((lane) => lane.close()));
  }

  private newLane(): Lane {
    const lane = new Lane(this.options);
    this.lanes.add(lane);
    return lane;
  }
}
