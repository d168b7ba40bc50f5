// One slice's use of a solver process: waiting for it, giving way and going on, and how long it has had it.
import type { Lane } from "@solveyard/runner";
import type { LanePool } from "./lane-pool.ts";

/** A slice is fetched ahead of its turn. If the turn has not come after this long, another worker may do better. */
const MAX_WAIT_MS = 2500;

/** Windows has no signal that stops a process. */
export const CAN_SUSPEND = process.platform !== "win32";

export class Turn {
  /** `before` covers the time from the claim to the start of the first search. */
  phase: "before" | "running" | "suspended" | "resuming" | "over" = "before";
  private lane: Lane | undefined;
  private waiting = new AbortController();
  private usedSince: number | undefined;
  private usedMs = 0;

  constructor(
    private readonly pool: LanePool,
    private readonly onChange: () => void,
  ) {}

  /** Null if the turn did not come in time, or was withdrawn. */
  async begin(): Promise<Lane | null> {
    const timer = setTimeout(() => this.waiting.abort(), MAX_WAIT_MS);
    const granted = await this.pool.takeTurn(this.waiting.signal, false);
    clearTimeout(timer);
    if (!granted) return null;
    this.lane = this.pool.takeLane();
    this.enter("running");
    return this.lane;
  }

  /** Gives up waiting for the turn, if it has not begun. */
  withdraw(): void {
    if (this.phase === "before") this.waiting.abort();
  }

  suspend(): void {
    if (!CAN_SUSPEND || (this.phase !== "running" && this.phase !== "resuming")) return;
    this.lane?.suspend();
    this.leave("suspended");
  }

  async resume(): Promise<void> {
    if (this.phase !== "suspended") return;
    this.waiting = new AbortController();
    const { signal } = this.waiting;
    this.enter("resuming");
    if (!(await this.pool.takeTurn(signal, true))) return;
    // The search was suspended again, or has ended, just as its turn came.
    if (signal.aborted) return this.pool.endTurn();
    this.lane?.resume();
    this.enter("running");
  }

  end(): void {
    if (this.phase === "over") return;
    if (this.lane) this.pool.returnLane(this.lane);
    this.leave("over");
  }

  /** The time for which the slice has had a process since this was last called. */
  takeUsedMs(): number {
    this.tally();
    const { usedMs } = this;
    this.usedMs = 0;
    return usedMs;
  }

  private leave(phase: "suspended" | "over"): void {
    if (this.phase === "running") this.pool.endTurn();
    this.waiting.abort();
    this.enter(phase);
  }

  private enter(phase: Turn["phase"]): void {
    this.phase = phase;
    this.tally();
    this.onChange();
  }

  private tally(): void {
    const now = performance.now();
    this.usedMs += now - (this.usedSince ?? now);
    this.usedSince = this.phase === "running" ? now : undefined;
  }
}
