// The work on one claimed slice: fetching its tasks, solving them in turn with the worker's other slices, and storing them.
import { once } from "node:events";
import { type SliceSizes, seedOfRacer, sliceSizesAfter } from "@solveyard/contracts";
import {
  type Assignment,
  BuildFailure,
  type Lane,
  type SignedResult,
  sign,
  startingMeasure,
  type Task,
} from "@solveyard/runner";
import { bestSolutions } from "@solveyard/store/best";
import { keepResult, type Lease, listTasks, loadTasks, type StoredTask } from "@solveyard/store/work";
import type { LanePool } from "./lane-pool.ts";
import type { OwnSolvers } from "./own-solvers.ts";
import { SliceWriter, type WriterServices } from "./slice-writer.ts";
import { Turn } from "./turn.ts";

export interface SliceServices extends WriterServices {
  lanes: LanePool;
  ownSolvers: OwnSolvers;
  /** Called whenever `wantsProcess` or `endsSoon` may have changed. */
  onChange(): void;
}

export class SliceRun {
  private readonly stopping = new AbortController();
  private readonly turn: Turn;
  private readonly writer: SliceWriter;
  private readonly assignment: Assignment;
  /** Since when the slice has waited for a build, or since its run was last charged for that. */
  private buildingSince: number | undefined;
  /** The commit with which the slice's last search became a long one. */
  private lingering: Promise<unknown> | undefined;
  /** That search's best solution so far, if the store does not have it yet. */
  private unsaved: SignedResult | undefined;

  /** `external` says that the job came from the queue of a user's own solver. */
  constructor(
    private readonly services: SliceServices,
    readonly lease: Lease,
    private readonly external: boolean,
  ) {
    const { kind, settings, racer } = lease;
    this.assignment = { kind, settings: { ...settings, seed: seedOfRacer(settings.seed, racer ?? 0) } };
    this.turn = new Turn(services.lanes, services.onChange);
    this.writer = new SliceWriter(services, lease, this.stopping.signal);
  }

  /** Whether it has a solver process, or is about to need one. */
  get wantsProcess(): boolean {
    return this.buildingSince === undefined && this.turn.phase !== "suspended" && this.turn.phase !== "over";
  }

  /** A slice of several tasks was cut to take a fraction of a second, so it pays to fetch the next one meanwhile. */
  get endsSoon(): boolean {
    return this.turn.phase === "running" && !this.lingering && this.writer.tasks.length > 1;
  }

  /** Ends the search. What has no result by then goes back to the run, if the lease is still good. */
  stop(): void {
    this.stopping.abort();
    this.turn.withdraw();
  }

  /** A slice that must wait is handed back if it has not begun, and suspended if it is long. Any other ends soon anyway. */
  giveWay(): void {
    if (this.lingering) this.turn.suspend();
    else if (this.buildingSince === undefined) this.turn.withdraw();
  }

  goOn(): void {
    this.turn.resume();
  }

  /** The time that its run has not been charged with. A short slice is charged by its commit. */
  takeLongUsedMs(): number {
    if (this.buildingSince === undefined) return this.lingering ? this.turn.takeUsedMs() : 0;
    const since = this.buildingSince;
    this.buildingSince = performance.now();
    return this.buildingSince - since;
  }

  async saveKept(): Promise<void> {
    const data = this.unsaved;
    if (!data || this.turn.phase === "over") return;
    await this.lingering;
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
      const lane = ready && (await this.turn.begin());
      if (lane) return await this.solve(lane, tasks);
      this.turn.end();
      await this.writer.commit([], {});
    } finally {
      this.turn.end();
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
    if (built instanceof BuildFailure) return built;
    this.assignment.external = built;
    return true;
  }

  private async failBuild({ summary, log }: BuildFailure): Promise<void> {
    this.turn.end();
    const tasks = await listTasks(this.services.database, this.lease);
    const results = tasks.map(({ hash, message }) =>
      sign(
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
    // A search whose worker was stopped goes on from its gains, unless a state limit promises that it repeats exactly.
    if (kept?.data.solution && settings.stateLimit === null) tasks[0].start = kept.data.solution;
    return tasks;
  }

  private async solve(lane: Lane, tasks: Task[]): Promise<void> {
    const { turn, writer } = this;
    const { signal } = this.stopping;
    const startedAt = performance.now();
    const sizesAfter = (results: SignedResult[]): SliceSizes =>
      sliceSizesAfter(results.length, performance.now() - startedAt);
    const onLinger = (results: SignedResult[]): void => {
      const writing = { lingering: true, sliceSizes: sizesAfter(results), usedMs: turn.takeUsedMs() };
      this.lingering = writer.commit(results, writing).then((held) => held || this.stop());
      this.lingering.catch(() => this.stop());
    };
    const onKeep = (result: SignedResult): void => {
      this.unsaved = result;
    };
    const results = await lane.solve(this.assignment, tasks, { signal, onLinger, onKeep });
    const sliceSizes = this.lingering || signal.aborted ? undefined : sizesAfter(results);
    // The process goes to the next slice while this one is stored.
    turn.end();
    await this.lingering;
    await writer.commit(results, { sliceSizes, usedMs: turn.takeUsedMs() });
  }
}
