import { Lane } from "@solveyard/runner";

/** A worker's solver processes, which the consumers of all its queues take turns on. */
export class LanePool {
  private readonly lanes: Lane[];
  private readonly idle: Lane[];
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(entry: string, size: number) {
    this.lanes = Array.from({ length: size }, () => new Lane({ entry }));
    this.idle = [...this.lanes];
    for (const lane of this.lanes) lane.warm();
  }

  async use(work: (lane: Lane) => Promise<void>): Promise<void> {
    const lane = this.idle.pop() ?? (await new Promise<Lane>((resolve) => this.waiting.push(resolve)));
    try {
      await work(lane);
    } finally {
      const next = this.waiting.shift();
      if (next) next(lane);
      else this.idle.push(lane);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }
}
