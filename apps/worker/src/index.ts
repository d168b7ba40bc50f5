import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { BUILT_IN_QUEUE, queueFor, type SliceJob } from "@solveyard/contracts";
import { every } from "@solveyard/queue";
import { describeMachine, type Lane } from "@solveyard/runner";
import {
  claimSlice,
  declareSolvers,
  forgetWorker,
  recordHeartbeat,
  renewLeases,
  type WorkerIdentity,
} from "@solveyard/store";
import { LanePool } from "./lane-pool.ts";
import { SliceRun, type SliceServices } from "./slice-run.ts";

/** How soon a worker hears of a cancellation. */
const RENEWAL_MS = 400;
const HEARTBEAT_MS = 2000;

export interface WorkerOptions extends Omit<SliceServices, "machine"> {
  /** The solver process's script. */
  entry: string;
  processes: number;
  /** A silent worker's slices go to others after this long. */
  leaseMs: number;
}

export interface RunningWorker {
  identity: WorkerIdentity;
  /** Hands back the work in hand, and ends the solver processes. */
  stop(): Promise<void>;
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { database, queues, externals, processes, leaseMs, onError } = options;
  const identity: WorkerIdentity = {
    id: randomUUID(),
    hostname: hostname(),
    pid: process.pid,
    machine: describeMachine(),
    processes,
    queues: [BUILT_IN_QUEUE, ...externals.map((solver) => queueFor({ ...solver, external: true }))],
  };
  await declareSolvers(database, externals);
  await recordHeartbeat(database, identity);
  const lanes = new LanePool(options.entry, processes);
  const inHand = new Set<SliceRun>();
  let stopping = false;

  async function handle(job: SliceJob, lane: Lane): Promise<void> {
    const claim = await claimSlice(database, job, identity.id, leaseMs);
    if (!claim) return;
    const slice = new SliceRun({ ...options, machine: identity.machine }, claim);
    if (stopping) slice.stop();
    inHand.add(slice);
    await slice.run(lane).finally(() => inHand.delete(slice));
  }

  async function renew(): Promise<void> {
    const slices = [...inHand];
    if (slices.length === 0) return;
    const good = await renewLeases(
      database,
      slices.map((slice) => slice.lease),
      leaseMs,
    );
    for (const slice of slices) {
      if (!good.some(({ sliceId, epoch }) => sliceId === slice.lease.sliceId && epoch === slice.lease.epoch))
        slice.stop();
    }
  }

  const loops = [
    every(RENEWAL_MS, renew, onError),
    every(HEARTBEAT_MS, () => recordHeartbeat(database, identity), onError),
  ];
  // A job is claimed only once it has a process, so that repair can give it to another worker while it waits for one.
  const consumers = identity.queues.map((name) =>
    queues.consume(name, processes, (job) => lanes.use((lane) => handle(job, lane))),
  );

  async function stop(): Promise<void> {
    stopping = true;
    const closing = consumers.map((consumer) => consumer.close());
    for (const slice of inHand) slice.stop();
    await lanes.close();
    await Promise.all([...closing, ...loops.map((loop) => loop.stop())]);
    await forgetWorker(database, identity.id);
  }

  return { identity, stop };
}
