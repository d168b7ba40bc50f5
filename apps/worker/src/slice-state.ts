// The state of a slice that this worker has leased, and how long it has had a solver process.
//
//              gets a permit            finishes, or is stopped
//    waiting ----------------> running -------------------------> ended
//                               |   ^
//      its long search must let |   | gets a permit
//      another run go first     v   |
//                       suspended <-> resuming      (resuming: it may go on, and waits for a permit)
//
// Only a running slice holds a permit (see process-pool.ts). A slice can end in any state, and its unsolved tasks then go
// back to the run. A search is long once its slice has run for SLICE_TIME_MS: the worker then stores the earlier results,
// returns the later tasks, and keeps only that search.
import type { ProcessSlot } from "@solveyard/runner";
import type { ProcessPool } from "./process-pool.ts";

/** A slice is fetched before a process is free. If it has no permit after this long, another worker may do better. */
const MAX_WAIT_MS = 2500;

/** Windows has no signal that stops a process. */
export const CAN_SUSPEND = process.platform !== "win32";

export class SliceState {
  phase: "waiting" | "running" | "suspended" | "resuming" | "ended" = "waiting";
  private slot: ProcessSlot | undefined;
  private waiting = new AbortController();
  private usedSince: number | undefined;
  private usedMs = 0;

  constructor(
    private readonly pool: ProcessPool,
    /** How many permits it needs. Its time counts once for each. */
    readonly permits: number,
    private readonly onChange: () => void,
  ) {}

  /** Waits for a permit and a process. Null if none came in time, or `withdraw` was called. */
  async begin(): Promise<ProcessSlot | null> {
    const timer = setTimeout(() => this.waiting.abort(), MAX_WAIT_MS);
    const granted = await this.pool.takePermits(this.permits, this.waiting.signal, false);
    clearTimeout(timer);
    if (!granted) return null;
    this.slot = this.pool.takeSlot();
    this.enter("running");
    return this.slot;
  }

  /** Stops waiting for a permit, if the slice has not begun. */
  withdraw(): void {
    if (this.phase === "waiting") this.waiting.abort();
  }

  suspend(): void {
    if (!CAN_SUSPEND || (this.phase !== "running" && this.phase !== "resuming")) return;
    this.slot?.suspend();
    this.leave("suspended");
  }

  async resume(): Promise<void> {
    if (this.phase !== "suspended") return;
    this.waiting = new AbortController();
    const { signal } = this.waiting;
    this.enter("resuming");
    if (!(await this.pool.takePermits(this.permits, signal, true))) return;
    // The search was suspended again, or has ended, just as its permit came.
    if (signal.aborted) return this.pool.endPermits(this.permits);
    this.slot?.resume();
    this.enter("running");
  }

  end(): void {
    if (this.phase === "ended") return;
    if (this.slot) this.pool.returnSlot(this.slot);
    this.leave("ended");
  }

  /** The time for which the slice has had a process since this was last called. */
  takeUsedMs(): number {
    this.tally();
    const { usedMs } = this;
    this.usedMs = 0;
    return usedMs;
  }

  private leave(phase: "suspended" | "ended"): void {
    if (this.phase === "running") this.pool.endPermits(this.permits);
    this.waiting.abort();
    this.enter(phase);
  }

  private enter(phase: SliceState["phase"]): void {
    this.phase = phase;
    this.tally();
    this.onChange();
  }

  private tally(): void {
    const now = performance.now();
    this.usedMs += (now - (this.usedSince ?? now)) * this.permits;
    this.usedSince = this.phase === "running" ? now : undefined;
  }
}
