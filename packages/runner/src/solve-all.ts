// Solves a stream of tasks on this machine's processes, and gives the results in input order. This is all of `solve`.
import { EventEmitter, once, setMaxListeners } from "node:events";
import {
  bestOfRace,
  decidesRace,
  MAX_SLICE_BYTES,
  type SearchProgress,
  searchesWithin,
  seedOfRacer,
  sliceSizesAfter,
} from "@solveyard/contracts";
import { type ProcessOptions, ProcessSlot, type Task } from "./process-slot.ts";
import type { Assignment } from "./protocol.ts";
import { type RunnerResult, removeProofs } from "./runner-result.ts";

/** How far the other processes may run ahead of one long search, since their results wait in memory for it. */
const MAX_LEAD_TASKS = 200_000;

/** A race's losers get this long to end by themselves, which costs less than replacing their processes. */
const LOSERS_GRACE_MS = 100;

type Solved<T> = [task: T, result: RunnerResult];

/** Hears of all the long searches under way, whenever one of them reports or ends. */
type OnSearches<T> = (searches: [task: T, progress: SearchProgress][]) => void;

interface Slice<T> {
  first: number;
  tasks: T[];
}

/** One task that several seeds try side by side. */
interface Race<T> extends Slice<T> {
  started: number;
  ended: number;
  decided: boolean;
  /** Of the racers that have ended. */
  best?: RunnerResult;
  losers: AbortController;
}

/** Hands slices of the tasks to slots, and puts their results back in order. */
class Schedule<T extends Task> {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  /** The unsolved ends of slices, earliest first. */
  private readonly returned: Slice<T>[] = [];
  /** By the number of the first task. */
  private readonly finished = new Map<number, Solved<T>[]>();
  /** The best so far of each search that has reported one and has not ended. */
  private readonly kept = new Map<number, Solved<T>[]>();
  private readonly alive = new Map<ProcessSlot, [T, SearchProgress]>();
  private latestRace: Race<T> | undefined;
  private sliceSize = 1;
  private taken = 0;
  private delivered = 0;
  private exhausted = false;
  private failure: { error: unknown } | undefined;

  constructor(
    private readonly assignment: Assignment,
    private readonly source: Iterator<T>,
    private readonly signal: AbortSignal,
    private readonly measures: readonly string[],
    private readonly onSearches: OnSearches<T> | undefined,
  ) {
    signal.addEventListener("abort", () => this.changes.emit("change"));
  }

  async work(slot: ProcessSlot): Promise<void> {
    try {
      while (!this.signal.aborted) {
        await ((this.assignment.settings.race > 1 ? this.joinRace(slot) : this.solveSlice(slot)) ?? this.change());
        if (this.alive.delete(slot)) this.onSearches?.([...this.alive.values()]);
      }
    } catch (error) {
      this.failure ??= { error };
      this.changes.emit("change");
    }
  }

  async *inOrder(): AsyncIterable<Solved<T>[]> {
    while ((!this.exhausted || this.delivered < this.taken) && !this.signal.aborted) {
      if (this.failure) throw this.failure.error;
      const ready = this.finished.get(this.delivered);
      if (!ready) {
        await this.change();
        continue;
      }
      this.finished.delete(this.delivered);
      this.delivered += ready.length;
      this.changes.emit("change");
      yield ready;
    }
  }

  /** After an interruption: what has been found and not delivered. It is in order, but has gaps. */
  leftovers(): Solved<T>[] {
    return [...this.kept, ...this.finished].sort(([a], [b]) => a - b).flatMap(([, solved]) => solved);
  }

  private change(): Promise<unknown> {
    return once(this.changes, "change");
  }

  private noteAlive(slot: ProcessSlot, task: T, progress: SearchProgress): void {
    this.alive.set(slot, [task, progress]);
    this.onSearches?.([...this.alive.values()]);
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

  /** Undefined if there is nothing to solve now. */
  private solveSlice(slot: ProcessSlot): Promise<void> | undefined {
    const slice = this.takeReturned() ?? this.takeFresh();
    if (!slice) return undefined;
    const startedAt = performance.now();
    const settle = (results: RunnerResult[], held: number): void => {
      const [least, most] = sliceSizesAfter(results.length, performance.now() - startedAt);
      this.sliceSize = Math.max(least, Math.min(this.sliceSize, most));
      this.settle(slice, results, held);
    };
    const onKeep = (result: RunnerResult): void => void this.kept.set(slice.first, [[slice.tasks[0], result]]);
    return slot
      .solve(this.assignment, [...slice.tasks], {
        signal: this.signal,
        onLongSearch: (done) => settle(done, 1),
        onKeep,
        onAlive: (progress) => this.noteAlive(slot, slice.tasks[0], progress),
      })
      .then((results) => settle(results, 0));
  }

  /** Takes the next seed of the open race, or starts the next race. Undefined if there is neither. */
  private joinRace(slot: ProcessSlot): Promise<void> | undefined {
    if (!this.latestRace || this.latestRace.decided || this.latestRace.started === this.assignment.settings.race) {
      const slice = this.takeFresh();
      this.latestRace = slice && { ...slice, started: 0, ended: 0, decided: false, losers: new AbortController() };
    }
    return this.latestRace && this.runRacer(slot, this.latestRace);
  }

  private async runRacer(slot: ProcessSlot, race: Race<T>): Promise<void> {
    const { settings } = this.assignment;
    const racer = { ...this.assignment, settings: { ...settings, seed: seedOfRacer(settings.seed, race.started++) } };
    const onKeep = (result: RunnerResult): void => {
      if (!race.decided) this.kept.set(race.first, [[race.tasks[0], result]]);
    };
    const stop = (): void => race.losers.abort();
    setMaxListeners(0, race.losers.signal);
    this.signal.addEventListener("abort", stop);
    const onAlive = (progress: SearchProgress): void => {
      if (!race.decided) this.noteAlive(slot, race.tasks[0], progress);
    };
    const hooks = { signal: race.losers.signal, onLongSearch(): void {}, onKeep, onAlive };
    const results = await slot.solve(racer, [...race.tasks], hooks);
    this.signal.removeEventListener("abort", stop);
    const isLast = ++race.ended === settings.race;
    if (race.decided || results.length === 0) return removeProofs(results);
    race.best = bestOfRace(this.measures, results[0], race.best);
    if (!isLast && !decidesRace(results[0])) return;
    race.decided = true;
    if (race.ended < race.started) setTimeout(stop, LOSERS_GRACE_MS).unref();
    this.settle(race, [race.best], 0);
  }

  /** Takes the finished tasks off the slice, and hands back all of the rest but the first `held`. */
  private settle(slice: Slice<T>, results: RunnerResult[], held: number): void {
    // Results may wait long for their turn, and logs that nobody wants would fill the memory meanwhile.
    if (this.assignment.external && !this.assignment.keepsLogs) for (const result of results) delete result.log;
    const solved = slice.tasks.splice(0, results.length).map((task, at): Solved<T> => [task, results[at]]);
    if (solved.length > 0) {
      this.finished.set(slice.first, solved);
      this.kept.delete(slice.first);
    }
    slice.first += solved.length;
    const tail = { first: slice.first + held, tasks: slice.tasks.splice(held) };
    if (tail.tasks.length > 0) this.returned.push(tail);
    this.returned.sort((a, b) => a.first - b.first);
    this.changes.emit("change");
  }
}

/** Gives the results some at a time. If `interrupt` aborts, the last of them are whatever had been found or kept by then. */
export async function* solveAll<T extends Task>(
  assignment: Assignment,
  tasks: Iterable<T>,
  options: ProcessOptions & { processes: number; interrupt?: AbortSignal | undefined; onSearches?: OnSearches<T> },
): AsyncIterable<Solved<T>[]> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  options.interrupt?.addEventListener("abort", () => stop.abort());
  const schedule = new Schedule(
    assignment,
    tasks[Symbol.iterator](),
    stop.signal,
    options.registry.find(assignment.kind)?.measures ?? [],
    options.onSearches,
  );
  const searches = searchesWithin(options.processes, assignment.settings.threads);
  const slots = Array.from({ length: searches }, () => new ProcessSlot(options));
  const working = slots.map((slot) => schedule.work(slot));
  try {
    yield* schedule.inOrder();
  } finally {
    stop.abort();
    await Promise.all(working);
    await Promise.all(slots.map((slot) => slot.close()));
  }
  if (options.interrupt?.aborted) yield schedule.leftovers();
}
