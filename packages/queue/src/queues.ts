import type { SliceJob, Ticket } from "@solveyard/contracts";
import type { Queue } from "bullmq";
import type { Backend } from "./backend.ts";

/** Postgres has the record of every job, so BullMQ keeps only a few failed ones, for Bull Board. */
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: 100 };

export interface Consumer {
  /** Stops taking jobs, and resolves when those in hand have ended. */
  close(): Promise<void>;
}

/** Adding a job again is harmless, because its id is made of what it holds. */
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

  /** Never fails: the slices are stored already, and repair queues any whose job is missing. */
  async enqueue(tickets: readonly Ticket[]): Promise<void> {
    try {
      for (const name of new Set(tickets.map((ticket) => ticket.queue))) {
        const jobs = tickets
          .filter((ticket) => ticket.queue === name)
          .map(({ sliceId, epoch }) => ({ sliceId, epoch }));
        await this.queue(name).addBulk(
          jobs.map((data) => ({ name: "slice", data, opts: { ...JOB_OPTIONS, jobId: idOf(data) } })),
        );
      }
    } catch (error) {
      this.onError(error as Error);
    }
  }

  async isWaiting(ticket: Ticket): Promise<boolean> {
    return (await this.queue(ticket.queue).getJobState(idOf(ticket))) === "waiting";
  }

  consume(name: string, concurrency: number, handle: (job: SliceJob) => Promise<void>): Consumer {
    const options = { concurrency, runRetryDelay: 1000 };
    const worker = this.backend.worker(name, (job) => handle(job.data), options);
    worker.on("error", this.onError).on("failed", (_job, error) => this.onError(error));
    return { close: () => worker.close() };
  }

  async close(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.close()));
    await this.backend.close();
  }
}
