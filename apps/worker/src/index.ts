// A worker takes jobs from the queues that it can serve, and tells the store that it and its slices are alive.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { rm } from "node:fs/promises";
import { freemem, hostname, totalmem } from "node:os";
import { isExternalQueue, MEGABYTE, type SliceJob, wholeSetting } from "@solveyard/contracts";
import { type Consumer, every, type Loop } from "@solveyard/queue";
import { describeMachine, newProofPlace, type SolverFile } from "@solveyard/runner";
import {
  chargeRun,
  claimSlice,
  forgetWorker,
  recordHeartbeat,
  renewLeases,
  reshare,
  type WorkerIdentity,
} from "@solveyard/store/work";
import { OwnSolvers } from "./own-solvers.ts";
import { ProcessPool } from "./process-pool.ts";
import { SliceRun, type SliceServices } from "./slice-run.ts";
import { CAN_SUSPEND } from "./slice-state.ts";
import type { WriterServices } from "./slice-writer.ts";

/** How soon a worker learns that a search is cancelled, or must be suspended. */
const RENEWAL_MS = 400;
/** How soon it notices a change to its solver configuration. */
const REFRESH_MS = 500;
const HEARTBEAT_MS = 2000;

interface WorkerOptions extends WriterServices {
  /** The solver process's script. */
  entry: string;
  processes: number;
  /** A silent worker's slices go to others after this long. */
  leaseMs: number;
  solvers: SolverFile;
  warn(message: string): void;
}

class Worker {
  readonly identity: WorkerIdentity;
  private readonly services: SliceServices;
  private readonly memoryMb: number;
  private readonly proofFolder: string;
  private readonly leased = new Map<SliceRun, Promise<void>>();
  private readonly consumers = new Map<string, Consumer>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private loops: Loop[] = [];
  private lastBeat = { at: -Infinity, news: "" };
  private stopping = false;

  constructor(private readonly options: WorkerOptions) {
    const { database, queues, onError, entry, processes } = options;
    const proofs = newProofPlace(process.env);
    this.proofFolder = proofs.folder;
    this.memoryMb = wholeSetting(process.env, "SOLVEYARD_WORKER_MEMORY_MB", Infinity);
    this.identity = { id: randomUUID(), hostname: hostname(), pid: process.pid, machine: describeMachine(), processes };
    this.services = {
      database,
      queues,
      onError,
      pool: new ProcessPool({ registry: database.registry, entry, proofs }, processes),
      ownSolvers: new OwnSolvers(options.solvers, database, options.warn),
      onChange: () => this.changes.emit("change"),
    };
  }

  async start(): Promise<void> {
    const { database, queues, onError } = this.services;
    await this.refresh();
    await queues.enqueue(await reshare(database));
    this.loops = [every(RENEWAL_MS, () => this.renew(), onError), every(REFRESH_MS, () => this.refresh(), onError)];
  }

  /** Returns the unsolved tasks to their runs, and ends the solver processes. */
  readonly stop = async (): Promise<void> => {
    const { database, pool, ownSolvers, onChange } = this.services;
    this.stopping = true;
    const closing = [...this.consumers.values()].map((consumer) => consumer.close());
    onChange();
    for (const slice of this.leased.keys()) slice.stop();
    await Promise.all([pool.close(), ownSolvers.close(), ...this.leased.values()]);
    await rm(this.proofFolder, { recursive: true, force: true });
    await Promise.all([...closing, ...this.loops.map((loop) => loop.stop())]);
    await Promise.all(this.leased.values());
    await forgetWorker(database, this.identity.id);
  };

  /**
   * Leases the job's slice and starts it. BullMQ sends the next job only when this call returns, so it returns once the
   * worker has room for another slice, and not when this slice ends.
   */
  private async take(job: SliceJob, queue: string): Promise<void> {
    const { database, onError, onChange } = this.services;
    const lease = await claimSlice(database, job, this.identity.id, this.options.leaseMs);
    if (!lease) return;
    const slice = new SliceRun(this.services, lease, isExternalQueue(queue));
    if (this.stopping) slice.stop();
    // If the slice fails, its lease runs out, and the repair pass counts an attempt and queues it again.
    const work = slice.run().catch(onError);
    this.leased.set(slice, work);
    work.then(() => this.leased.delete(slice)).then(onChange);
    while (!this.stopping && !this.hasRoom()) await once(this.changes, "change");
  }

  private hasRoom(): boolean {
    const slices = [...this.leased.keys()];
    const permitsOf = (some: SliceRun[]): number => some.reduce((total, slice) => total + slice.wantedPermits, 0);
    return permitsOf(slices) < this.identity.processes + permitsOf(slices.filter((slice) => slice.endsSoon));
  }

  private async renew(): Promise<void> {
    const { database } = this.services;
    const slices = [...this.leased.keys()];
    if (slices.length === 0) return;
    const leases = slices.map(({ lease, progress }) => ({ ...lease, progress }));
    const good = await renewLeases(database, leases, this.options.leaseMs);
    const usedMs = new Map<number, number>();
    for (const slice of slices) {
      const { sliceId, epoch, runId } = slice.lease;
      const renewal = good.find((lease) => lease.sliceId === sliceId && lease.epoch === epoch);
      if (!renewal) slice.stop();
      else if (renewal.mustWait) slice.yieldProcess();
      else slice.resume();
      usedMs.set(runId, (usedMs.get(runId) ?? 0) + slice.takeLongUsedMs());
    }
    for (const [runId, ms] of usedMs) await chargeRun(database.bulk, runId, ms);
    for (const slice of slices) await slice.saveKept();
  }

  /** Follows the solver configuration, and sends a heartbeat when one is due or what it says has changed. */
  private async refresh(): Promise<void> {
    const { database, queues, ownSolvers, onError } = this.services;
    await ownSolvers.refresh().catch(onError);
    if (this.stopping) return;
    await ownSolvers.answerLookups(this.identity.id, onError).catch(onError);
    const solversFault = ownSolvers.fault;
    // Results would fill what is left of the embedded database's disk, so runs wait until there is room.
    const names = database.lackOfRoom() ? [] : ownSolvers.queues;
    for (const [name, consumer] of this.consumers) {
      if (!names.includes(name) && this.consumers.delete(name)) consumer.close().catch(onError);
    }
    for (const name of names) {
      if (!this.consumers.has(name))
        this.consumers.set(
          name,
          queues.consume(name, (job) => this.take(job, name)),
        );
    }
    const beat = { at: performance.now(), news: JSON.stringify([names, solversFault]) };
    if (beat.at < this.lastBeat.at + HEARTBEAT_MS && beat.news === this.lastBeat.news) return;
    await recordHeartbeat(database, { ...this.identity, queues: names, solversFault, spareMb: this.spareMb() });
    this.lastBeat = beat;
  }

  /** The memory that one more search could take, beside those that are running or suspended. */
  private spareMb(): number {
    if (!CAN_SUSPEND) return 0;
    const heldMb = this.services.pool.residentMb;
    // Other systems call little memory free while much could be had, so there half of all is taken to be spare.
    const systemMb = (process.platform === "linux" ? freemem() : totalmem() / 2) / MEGABYTE;
    const containerMb = ((process.constrainedMemory() || Infinity) - process.memoryUsage.rss()) / MEGABYTE;
    return Math.max(0, Math.floor(Math.min(systemMb, containerMb - heldMb, this.memoryMb - heldMb)));
  }
}

export async function startWorker(options: WorkerOptions): Promise<Pick<Worker, "identity" | "stop">> {
  const worker = new Worker(options);
  await worker.start();
  return worker;
}
