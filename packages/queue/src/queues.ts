// Adds jobs to queues and takes them off, whichever backend holds them.
import { setTimeout as sleep } from "node:timers/promises";
import type { SliceJob, Ticket } from "@solveyard/contracts";
import type { Queue } from "bullmq";
import type { Backend } from "./backend.ts";

/** Postgres has the record of every job, so BullMQ keeps only a few failed ones, for Bull Board. */
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: 100 };

/** How long a consumer waits after a failure. */
const RETRY_MS = 1000;

export interface Consumer {
  /** Stops taking jobs, and resolves when those it has taken have ended. */
  close(): Promise<void>;
}

/** Adding a job again is harmless, because its id is its slice and epoch. */
function idOf({ sliceId, epoch }: SliceJob): string {
  return `slice-${sliceId}-${epoch}`;
}

export class JobQueues {
  private readonly queues = new Map<string, Queue<SliceJob>>();

  constructor(
    readonly backend: Backend,
    private readonly onError: (error: Error) => void,
  ) {}

  queue(name: string): Queue<SliceJob> {
    this.backend.assertConnected();
    const queue = this.queues.get(name) ?? this.backend.queue(name).on("error", this.onError);
    if (!this.queues.has(name)) {
      this.queues.set(name, queue);
      // BullMQ remembers a failed start for good, so such a queue is made anew the next time.
      queue.waitUntilReady().catch(() => this.queues.delete(name));
    }
    return queue;
  }

  /** Never fails: the slices are stored already, and repair queues any whose job is missing. False if one may be. */
  async enqueue(tickets: readonly Ticket[]): Promise<boolean> {
    try {
      // There is mostly one job to add, and on Postgres `addBulk` makes two temporary tables for it.
      for (const { queue, sliceId, epoch } of tickets) {
        const job = { sliceId, epoch };
        await this.queue(queue).add("slice", job, { ...JOB_OPTIONS, jobId: idOf(job) });
      }
      return true;
    } catch (error) {
      this.onError(error as Error);
      return false;
    }
  }

  async isWaiting(ticket: Ticket): Promise<boolean> {
    return (await this.queue(ticket.queue).getJobState(idOf(ticket))) === "waiting";
  }

  /** Handles one job at a time. */
  consume(name: string, handle: (job: SliceJob) => Promise<void>): Consumer {
    const closing = new AbortController();
    const { signal } = closing;
    let closeWorker = async (): Promise<void> => {};
    // A Worker remembers a failed start too, and would then fail to fetch in a tight loop. So it runs only once it is ready.
    const start = async (): Promise<void> => {
      const worker = this.backend.worker(name, (job) => handle(job.data), { autorun: false, runRetryDelay: RETRY_MS });
      worker.on("error", this.onError).on("failed", (_job, error) => this.onError(error));
      closeWorker = () => worker.close(!worker.isRunning());
      await worker.waitUntilReady();
      await worker.run();
    };
    (async () => {
      while (!signal.aborted) {
        await start().catch((error) => signal.aborted || this.onError(error));
        await closeWorker().catch(this.onError);
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    })();
    return {
      close(): Promise<void> {
        closing.abort();
        return closeWorker();
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
    await this.backend.close();
  }
}
