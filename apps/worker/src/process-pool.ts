// A worker's solver processes. A search needs a permit for each of its threads, or all `size` permits if there are fewer.
// A suspended search keeps its process but returns its permits, so there can be more processes than permits.
import { MEGABYTE } from "@solveyard/contracts";
import { type ProcessOptions, ProcessSlot } from "@solveyard/runner";

export class ProcessPool {
  private readonly slots = new Set<ProcessSlot>();
  private readonly idle: ProcessSlot[];
  private freePermits: number;
  private readonly waiting: { count: number; give(): void }[] = [];

  constructor(
    private readonly options: ProcessOptions,
    readonly size: number,
  ) {
    this.freePermits = size;
    this.idle = Array.from({ length: size }, () => this.newSlot());
    for (const slot of this.idle) slot.warm();
  }

  get residentMb(): number {
    return [...this.slots].reduce((total, slot) => total + slot.residentBytes, 0) / MEGABYTE;
  }

  /**
   * Resolves with false if the signal aborts first. A search that resumes goes ahead of slices that have not begun. Otherwise
   * nobody overtakes, or a search that needs several permits might never get them.
   */
  takePermits(count: number, signal: AbortSignal, resuming: boolean): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const give = (): void => {
        signal.removeEventListener("abort", leave);
        resolve(true);
      };
      const request = { count, give };
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(request), 1);
        resolve(false);
        this.serve();
      };
      signal.addEventListener("abort", leave, { once: true });
      if (resuming) this.waiting.unshift(request);
      else this.waiting.push(request);
      this.serve();
    });
  }

  endPermits(count: number): void {
    this.freePermits += count;
    this.serve();
  }

  takeSlot(): ProcessSlot {
    return this.idle.pop() ?? this.newSlot();
  }

  returnSlot(slot: ProcessSlot): void {
    if (this.idle.length < this.size) this.idle.push(slot);
    else slot.close().then(() => this.slots.delete(slot));
  }

  async close(): Promise<void> {
    await Promise.all([...this.slots].map((slot) => slot.close()));
  }

  private serve(): void {
    while (this.waiting.length > 0 && this.waiting[0].count <= this.freePermits) {
      this.freePermits -= this.waiting[0].count;
      this.waiting.shift()?.give();
    }
  }

  private newSlot(): ProcessSlot {
    const slot = new ProcessSlot(this.options);
    this.slots.add(slot);
    return slot;
  }
}
