import { EventEmitter, once } from "node:events";
import { MAX_SLICE_BYTES, nextSliceSize, type ResultData } from "@solveyard/contracts";
import { Lane, type LaneOptions, type Task } from "./lane.ts";
import type { Assignment } from "./protocol.ts";

/** How far the other processes may run ahead of one long search, since their findings wait in memory for it. */
const MAX_LEAD_TASKS = 200_000;

export type Solved<T> = [task: T, finding: ResultData];

interface Slice<T> {
  first: number;
  tasks: T[];
}

/** Hands slices of the tasks to lanes, and puts their findings back in order. */
class Schedule<T extends Task> {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  /** Tails that came back, earliest first. */
  private readonly returned: Slice<T>[] = [];
  private readonly finished = new Map<number, Solved<T>[]>();
  private sliceSize = 1;
  private taken = 0;
  private delivered = 0;
  private exhausted = false;
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly assignment: Assignment,
    private readonly source: Iterator<T>,
    private readonly signal: AbortSignal,
  ) {}

  async work(lane: Lane): Promise<void> {
    try {
      while (!this.signal.aborted) {
        const slice = this.takeReturned() ?? this.takeFresh();
        if (slice) await this.solve(lane, slice);
        else await once(this.changes, "change", { signal: this.signal });
      }
    } catch (error) {
      this.failure ??= { error };
      this.changes.emit("change");
    }
  }

  async *inOrder(): AsyncIterable<Solved<T>[]> {
    while (!this.exhausted || this.delivered < this.taken) {
      if (this.failure) throw this.failure.error;
      const ready = this.finished.get(this.delivered);
      if (!ready) {
        await once(this.changes, "change");
        continue;
      }
      this.finished.delete(this.delivered);
      this.delivered += ready.length;
      this.changes.emit("change");
      yield ready;
    }
  }

  private takeReturned(): Slice<T> | undefined {
    const tail = this.returned[0];
    if (!tail || tail.tasks.length <= this.sliceSize) return this.returned.shift();
    const slice = { first: tail.first, tasks: tail.tasks.splice(0, this.sliceSize) };
    tail.first += slice.tasks.length;
    return slice;
  }

  private takeFresh(): Slice<T> | undefined {
    if (this.exhausted || this.taken - this.delivered > MAX_LEAD_TASKS) return undefined;
    const slice: Slice<T> = { first: this.taken, tasks: [] };
    for (let bytes = 0; slice.tasks.length < this.sliceSize && bytes < MAX_SLICE_BYTES; this.taken++) {
      const next = this.source.next();
      if (next.done) {
        this.exhausted = true;
        this.changes.emit("change");
        break;
      }
      slice.tasks.push(next.value);
      bytes += next.value.body?.length ?? 0;
    }
    return slice.tasks.length > 0 ? slice : undefined;
  }

  private async solve(lane: Lane, slice: Slice<T>): Promise<void> {
    const startedAt = performance.now();
    const onLinger = (findings: ResultData[]): void => {
      this.sliceSize = nextSliceSize(findings.length, performance.now() - startedAt);
      this.settle(slice, findings, 1);
    };
    const findings = await lane.solve(this.assignment, [...slice.tasks], { signal: this.signal, onLinger });
    this.sliceSize = nextSliceSize(findings.length, performance.now() - startedAt);
    this.settle(slice, findings, 0);
  }

  /** Takes the finished tasks off the slice, and hands back all of the rest but the first `kept`. */
  private settle(slice: Slice<T>, findings: ResultData[], kept: number): void {
    const solved = slice.tasks.splice(0, findings.length).map((task, at): Solved<T> => [task, findings[at]]);
    if (solved.length > 0) this.finished.set(slice.first, solved);
    slice.first += solved.length;
    const tail = { first: slice.first + kept, tasks: slice.tasks.splice(kept) };
    if (tail.tasks.length > 0) this.returned.push(tail);
    this.returned.sort((a, b) => a.first - b.first);
    this.changes.emit("change");
  }
}

/** Solves a stream of tasks on this machine, and gives the findings in input order, some at a time. */
export async function* solveAll<T extends Task>(
  assignment: Assignment,
  tasks: Iterable<T>,
  options: LaneOptions & { processes: number },
): AsyncIterable<Solved<T>[]> {
  const stop = new AbortController();
  const schedule = new Schedule(assignment, tasks[Symbol.iterator](), stop.signal);
  const lanes = Array.from({ length: options.processes }, () => new Lane(options));
  const working = lanes.map((lane) => schedule.work(lane));
  try {
    yield* schedule.inOrder();
  } finally {
    stop.abort();
    await Promise.all(working);
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}
