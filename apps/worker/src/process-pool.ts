// A worker's solver processes. A search needs a permit to run, and there are `size` permits. A suspended search keeps its
// process but returns its permit, so there can be more processes than permits.
import { MEGABYTE } from "@solveyard/contracts";
import { type ProcessOptions, ProcessSlot } from "@solveyard/runner";

export class ProcessPool {
  private readonly slots = new Set<ProcessSlot>();
  private readonly idle: ProcessSlot[];
  private freePermits: number;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly options: ProcessOptions,
    private readonly size: number,
  ) {
    this.freePermits = size;
    this.idle = Array.from({ length: size }, () => this.newSlot());
    for (const slot of this.idle) slot.warm();
  }

  get residentMb(): number {
    return [...this.slots].reduce((total, slot) => total + slot.residentBytes, 0) / MEGABYTE;
  }

  /** Resolves with false if the signal aborts first. A search that resumes goes ahead of slices that have not begun. */
  takePermit(signal: AbortSignal, resuming: boolean): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    if (this.freePermits > 0) {
      this.freePermits--;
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

  endPermit(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.freePermits++;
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

  private newSlot(): ProcessSlot {
    const slot = new ProcessSlot(this.options);
    this.slots.add(slot);
    return slot;
  }
}
