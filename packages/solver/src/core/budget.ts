// A search's account of time, memory and states. Solvers report to it, and it stops them at the first limit.
export type Limit = "time" | "memory" | "states";

export interface Limits {
  timeMs: number;
  memoryBytes: number;
  states: number;
}

export const NO_LIMITS: Limits = { timeMs: Infinity, memoryBytes: Infinity, states: Infinity };

/** Unwinds a search that has spent its budget. `attempt` turns it into the outcome `gave-up`. */
export class BudgetSpent extends Error {
  constructor(readonly limit: Limit) {
    super(`the ${limit} limit is reached`);
  }
}

/** A unit of work is roughly 10 ns to 10 µs, so the clock is read between every 40 µs and every 40 ms. */
const WORK_BETWEEN_CLOCK_READS = 4096;

/** The CPU clock costs a system call, so the cheap wall clock says when it is worth reading. */
const WALL_MS_BETWEEN_CPU_READS = 0.5;

/** Clearing or filling this many bytes of a table counts as one unit of work. */
const BYTES_PER_WORK = 256;

type Table = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

interface TableType<T extends Table> {
  new (length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Counts one search's states, time and table bytes, and throws `BudgetSpent` at the first limit that it passes. */
export class Budget {
  explored = 0;
  heldBytes = 0;
  peakBytes = 0;
  /** Set once the search has returned or thrown. The memory of its tables may then be given to another. */
  isOver = false;
  private workUntilClockRead = WORK_BETWEEN_CLOCK_READS;
  private lastCpuReadAt = performance.now();
  private readonly startMs: number;

  /** `clockMs` gives the CPU time used so far, where the host can tell. */
  constructor(
    readonly limits: Limits = NO_LIMITS,
    private readonly clockMs: () => number = () => performance.now(),
  ) {
    this.startMs = clockMs();
  }

  get elapsedMs(): number {
    return this.clockMs() - this.startMs;
  }

  /** Call before expanding a state, making a decision or evaluating `count` moves. */
  explore(count = 1): void {
    if (this.explored + count > this.limits.states) throw new BudgetSpent("states");
    this.explored += count;
    this.work(count);
  }

  /** Call in any long loop that explores nothing, and for states that are costly to expand. */
  work(units: number): void {
    this.workUntilClockRead -= units;
    if (this.workUntilClockRead > 0) return;
    this.workUntilClockRead = WORK_BETWEEN_CLOCK_READS;
    this.checkTime();
  }

  private checkTime(): void {
    const now = performance.now();
    if (now - this.lastCpuReadAt < WALL_MS_BETWEEN_CPU_READS) return;
    this.lastCpuReadAt = now;
    if (this.elapsedMs > this.limits.timeMs) throw new BudgetSpent("time");
  }

  /** Call before taking memory that `allocate` does not make. */
  hold(bytes: number): void {
    if (this.heldBytes + bytes > this.limits.memoryBytes) throw new BudgetSpent("memory");
    this.heldBytes += bytes;
    if (this.heldBytes > this.peakBytes) this.peakBytes = this.heldBytes;
  }

  release(bytes: number): void {
    this.heldBytes -= bytes;
  }

  /** Call before making a table. That is work too, so setting up many large tables cannot outrun the clock. */
  holdTable(bytes: number): void {
    this.work(Math.floor(bytes / BYTES_PER_WORK));
    this.hold(bytes);
  }

  /** A zeroed, counted table. */
  allocate<T extends Table>(type: TableType<T>, length: number): T {
    this.holdTable(length * type.BYTES_PER_ELEMENT);
    try {
      return new type(length);
    } catch (error) {
      // The engine has its own bound on an array's size, which a large memory limit lies beyond.
      if (error instanceof RangeError && length > 0) throw new BudgetSpent("memory");
      throw error;
    }
  }

  /** A longer copy of a counted table, which takes its place. */
  grow<T extends Table>(table: T, length: number): T {
    const grown = this.allocate(table.constructor as TableType<T>, length);
    grown.set(table);
    this.release(table.byteLength);
    return grown;
  }
}
