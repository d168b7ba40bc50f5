import { setTimeout as sleep } from "node:timers/promises";
import { nextSliceSize, type ResultData, resultData } from "@solveyard/contracts";
import type { JobQueues } from "@solveyard/queue";
import { type Assignment, type ExternalSolver, type Lane, signInAbsence } from "@solveyard/runner";
import {
  type ClaimedSlice,
  commitSlice,
  type Database,
  halveSlice,
  type Lease,
  loadTasks,
  type StoredTask,
} from "@solveyard/store";

/** A slice whose lease has run out this often may hold a puzzle that takes whole workers down, so it is halved. */
const SUSPECT_ATTEMPTS = 3;

/** When a single puzzle's lease has run out this often, it becomes an error. */
const MAX_ATTEMPTS = 5;

const COMMIT_RETRY_MS = 500;

/** A commit that fails this often while the database answers will never succeed. */
const MAX_REJECTIONS = 3;

export interface SliceServices {
  database: Database;
  queues: JobQueues;
  machine: string;
  externals: readonly ExternalSolver[];
  onError(error: Error): void;
}

/** The work on one claimed slice. */
export class SliceRun {
  readonly lease: Lease;
  private readonly stopping = new AbortController();
  private readonly assignment: Assignment;
  private tasks: StoredTask[] = [];

  constructor(
    private readonly services: SliceServices,
    private readonly claim: ClaimedSlice,
  ) {
    const { kind, settings } = claim;
    const external = services.externals.find((solver) => solver.kind === kind && solver.name === settings.solver);
    this.lease = { ...claim.lease };
    this.assignment = { kind, settings, external };
  }

  /** Ends the search. What has no result by then goes back to the run, if the lease is still good. */
  stop(): void {
    this.stopping.abort();
  }

  async run(lane: Lane): Promise<void> {
    const { database, queues } = this.services;
    const { attempts, first, end } = this.lease;
    if (attempts >= SUSPECT_ATTEMPTS && end - first > 1) {
      return queues.enqueue(await halveSlice(database, this.lease, SUSPECT_ATTEMPTS - 1));
    }
    this.tasks = await loadTasks(database, this.claim);
    if (attempts < MAX_ATTEMPTS) return this.solve(lane);
    const finding = resultData({
      status: "error",
      message: `${attempts} workers in turn died or fell silent on this puzzle`,
    });
    await this.commit([signInAbsence(finding, this.assignment)], 0, null);
  }

  private async solve(lane: Lane): Promise<void> {
    const { signal } = this.stopping;
    const startedAt = performance.now();
    const sizeAfter = (findings: ResultData[]): number => nextSliceSize(findings.length, performance.now() - startedAt);
    let lingering: Promise<void> | undefined;
    const onLinger = (findings: ResultData[]): void => {
      lingering = this.commit(findings, 1, sizeAfter(findings));
      lingering.catch(() => this.stop());
    };
    const findings = await lane.solve(this.assignment, this.tasks, { signal, onLinger });
    const sliceSize = lingering || signal.aborted ? null : sizeAfter(findings);
    await lingering;
    await this.commit(findings, 0, sliceSize);
  }

  private async commit(findings: ResultData[], kept: number, sliceSize: number | null): Promise<void> {
    const { database, queues, machine } = this.services;
    const commit = { lease: this.lease, kind: this.claim.kind, tasks: this.tasks, findings, machine, kept, sliceSize };
    const tickets = await this.outlastOutage(() => commitSlice(database, commit));
    if (tickets === null) return this.stop();
    this.tasks = this.tasks.slice(findings.length);
    this.lease.first += findings.length;
    this.lease.end = this.lease.first + kept;
    await queues.enqueue(tickets);
  }

  /** A result may have taken hours, so it waits for the database to come back. */
  private async outlastOutage<T>(write: () => Promise<T>): Promise<T> {
    for (let rejections = 0; ; await sleep(COMMIT_RETRY_MS)) {
      try {
        return await write();
      } catch (error) {
        await this.services.database.ping().then(
          () => rejections++,
          () => {},
        );
        if (this.stopping.signal.aborted || rejections === MAX_REJECTIONS) throw error;
        this.services.onError(error as Error);
      }
    }
  }
}
