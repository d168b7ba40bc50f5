// The work on one claimed slice: fetching its tasks, solving them and storing the results. slice-state.ts draws its states.
import { once } from "node:events";
import {
  processesTaken,
  type SearchProgress,
  type SliceSizes,
  seedOfRacer,
  sliceSizesAfter,
} from "@solveyard/contracts";
import {
  type Assignment,
  BuildFailure,
  completeResult,
  type ProcessSlot,
  type RunnerResult,
  startingMeasure,
  type Task,
} from "@solveyard/runner";
import { bestSolutions } from "@solveyard/store/best";
import { keepResult, type Lease, listTasks, loadTasks, type StoredTask } from "@solveyard/store/work";
import type { OwnSolvers } from "./own-solvers.ts";
import type { ProcessPool } from "./process-pool.ts";
import { SliceState } from "./slice-state.ts";
import { SliceWriter, type WriterServices } from "./slice-writer.ts";

export interface SliceServices extends WriterServices {
  pool: ProcessPool;
  ownSolvers: OwnSolvers;
  /** Called whenever `wantedPermits` or `endsSoon` may have changed. */
  onChange(): void;
}

export class SliceRun {
  /** How far its long search has come. */
  progress: SearchProgress | undefined;
  private readonly stopping = new AbortController();
  private readonly state: SliceState;
  private readonly writer: SliceWriter;
  private readonly assignment: Assignment;
  /** Since when the slice has waited for a build, or since its run was last charged for that. */
  private buildingSince: number | undefined;
  /** Set once a search is long: the commit that stores the earlier results and returns the later tasks. */
  private longSearchCommit: Promise<unknown> | undefined;
  /** That search's best solution so far, if the store does not have it yet. */
  private unsaved: RunnerResult | undefined;

  /** `external` says that the job came from the queue of a user's own solver. */
  constructor(
    private readonly services: SliceServices,
    readonly lease: Lease,
    private readonly external: boolean,
  ) {
    const { kind, settings, racer } = lease;
    this.assignment = { kind, settings: { ...settings, seed: seedOfRacer(settings.seed, racer ?? 0) } };
    this.state = new SliceState(services.pool, processesTaken(services.pool.size, settings.threads), services.onChange);
    this.writer = new SliceWriter(services, lease, this.stopping.signal);
  }

  /** The permits that it has, or is about to need. */
  get wantedPermits(): number {
    const { phase, permits } = this.state;
    return this.buildingSince === undefined && phase !== "suspended" && phase !== "ended" ? permits : 0;
  }

  /** A slice of several tasks was cut to take a fraction of a second, so it pays to fetch the next one meanwhile. */
  get endsSoon(): boolean {
    return this.state.phase === "running" && !this.longSearchCommit && this.writer.tasks.length > 1;
  }

  /** Ends the search. What has no result by then goes back to the run, if the lease is still good. */
  stop(): void {
    this.stopping.abort();
    this.state.withdraw();
  }

  /**
   * Lets another run go first. A long search is suspended, and a slice that has not begun goes back to its run. A slice of
   * short searches is left to finish, which takes under a second.
   */
  yieldProcess(): void {
    if (this.longSearchCommit) this.state.suspend();
    else if (this.buildingSince === undefined) this.state.withdraw();
  }

  resume(): void {
    this.state.resume();
  }

  /** The time of a long search or a build since the last call, which counts against the run's share. A commit reports any other. */
  takeLongUsedMs(): number {
    if (this.buildingSince === undefined) return this.longSearchCommit ? this.state.takeUsedMs() : 0;
    const since = this.buildingSince;
    this.buildingSince = performance.now();
    return this.buildingSince - since;
  }

  async saveKept(): Promise<void> {
    const data = this.unsaved;
    if (!data || this.state.phase === "ended") return;
    await this.longSearchCommit;
    const [task] = this.writer.tasks;
    if (task)
      await keepResult(this.services.database, this.lease, { position: task.position, repeat: task.repeat, data });
    if (this.unsaved === data) this.unsaved = undefined;
  }

  async run(): Promise<void> {
    try {
      const ready = this.external ? await this.prepareProgram() : true;
      if (ready instanceof BuildFailure) return await this.failBuild(ready);
      const tasks = ready ? await this.fetchTasks() : [];
      const slot = ready && (await this.state.begin());
      if (slot) return await this.solve(slot, tasks);
      this.state.end();
      await this.writer.commit([], {});
    } finally {
      this.state.end();
    }
  }

  /** False if this worker no longer has the solver, or was stopped while it waited for the build. */
  private async prepareProgram(): Promise<boolean | BuildFailure> {
    const { ownSolvers, onChange } = this.services;
    const { signal } = this.stopping;
    const declared = ownSolvers.find(this.lease);
    this.assignment.external = declared;
    if (!declared?.source || signal.aborted) return declared !== undefined;
    const building = ownSolvers.build(declared, declared.source, this.lease);
    // A program that was built for an earlier slice is there at once, and must not look like a free process.
    const timer = setImmediate(() => {
      this.buildingSince = performance.now();
      onChange();
    });
    const built = await Promise.race([building, once(signal, "abort").then(() => null)]).finally(() => {
      clearImmediate(timer);
      this.buildingSince = undefined;
    });
    if (built === null || signal.aborted) return false;
    this.assignment.external = built.solver;
    return built.failure ?? true;
  }

  private async failBuild({ summary, log }: BuildFailure): Promise<void> {
    this.state.end();
    const tasks = await listTasks(this.services.database, this.lease);
    const results = tasks.map(({ hash, message }) =>
      completeResult(
        this.services.database.registry,
        hash ? { status: "error", message: summary, hasLog: log !== "" } : { status: "invalid", message },
        this.assignment,
      ),
    );
    this.writer.tasks = tasks;
    await this.writer.commit(results, { buildLog: log, sliceSizes: sliceSizesAfter(tasks.length, 0) });
  }

  private async fetchTasks(): Promise<Task[]> {
    const { database } = this.services;
    const { kind, settings, kept } = this.lease;
    const tasks: (StoredTask & Task)[] = await loadTasks(database, this.lease);
    this.writer.tasks = tasks;
    const by = startingMeasure(database.registry, kind, settings);
    if (by === undefined) return tasks;
    const hashes = new Set(tasks.flatMap(({ hash }) => hash ?? []));
    const best = await bestSolutions(database, kind, [...hashes], { by, options: settings.options });
    for (const task of tasks) task.start = best.get(task.hash ?? "");
    // A search whose worker was stopped goes on from its best solution so far, unless a state limit promises that it repeats exactly.
    if (kept?.data.solution && settings.stateLimit === null) tasks[0].start = kept.data.solution;
    return tasks;
  }

  private async solve(slot: ProcessSlot, tasks: Task[]): Promise<void> {
    const { state, writer } = this;
    const { signal } = this.stopping;
    const startedAt = performance.now();
    const sizesAfter = (results: RunnerResult[]): SliceSizes =>
      sliceSizesAfter(results.length, performance.now() - startedAt);
    const onLongSearch = (results: RunnerResult[]): void => {
      const writing = { longSearch: true, sliceSizes: sizesAfter(results), usedMs: state.takeUsedMs() };
      this.longSearchCommit = writer.commit(results, writing).then((held) => held || this.stop());
      this.longSearchCommit.catch(() => this.stop());
    };
    const onKeep = (result: RunnerResult): void => {
      this.unsaved = result;
    };
    const onAlive = (progress: SearchProgress): void => {
      this.progress = progress;
    };
    const results = await slot.solve(this.assignment, tasks, { signal, onLongSearch, onKeep, onAlive });
    const sliceSizes = this.longSearchCommit || signal.aborted ? undefined : sizesAfter(results);
    // The process goes to the next slice while this one is stored.
    state.end();
    await this.longSearchCommit;
    await writer.commit(results, { sliceSizes, usedMs: state.takeUsedMs() });
  }
}
