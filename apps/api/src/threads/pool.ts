// Reading files and checking answers can take seconds, so each upload, import and export that does so gets a thread.
// A thread has no connection to the database: it calls the functions of a `host` on this side for what it needs.
import { once } from "node:events";
import { MessageChannel } from "node:worker_threads";
import { Tinypool } from "tinypool";
import type { ThreadJobs } from "../answers/protocol.ts";
import { failureOf } from "./failure.ts";
import { Graders } from "./graders.ts";
import { connect, type Remote } from "./rpc.ts";
import { SharedLimit } from "./shared-limit.ts";

/**
 * How many threads may work at once; further requests wait. Reading takes much memory, but several at once keep a small
 * file from waiting for a large one. A download lasts as long as its client takes, so it must not hold up the reading.
 */
const AT_ONCE = { reading: { all: 4, forOnePerson: 3 }, download: { all: 16, forOnePerson: 12 } };

type Purpose = keyof typeof AT_ONCE;
export type Jobs = Remote<ThreadJobs>;

export class Threads {
  readonly graders: Graders;
  private readonly pool: Tinypool;
  private readonly limits = { reading: new SharedLimit(AT_ONCE.reading), download: new SharedLimit(AT_ONCE.download) };

  constructor(
    filename: string,
    private readonly kindFiles: readonly string[],
  ) {
    this.graders = new Graders(filename, kindFiles);
    // A thread takes longer to start than a small upload takes to read, so one is started ahead.
    this.pool = new Tinypool({ filename, minThreads: 1, maxThreads: AT_ONCE.reading.all + AT_ONCE.download.all });
    // A job hears of its own thread's errors. This is for those of an idle thread.
    this.pool.on("error", () => {});
  }

  /**
   * Gives `work` a thread, which ends with it so that its memory goes back. The thread's jobs fail when the signal aborts,
   * the thread dies or a function of the host fails.
   */
  use<T>(
    purpose: Purpose,
    person: string | null,
    signal: AbortSignal,
    host: object,
    work: (jobs: Jobs) => Promise<T>,
  ): Promise<T> {
    return this.limits[purpose].run(person, async () => {
      signal.throwIfAborted();
      const { port1: near, port2: far } = new MessageChannel();
      const fail = (error: Error): true => {
        jobs.$close(error);
        return true;
      };
      const jobs = connect<ThreadJobs>(near, host, fail);
      const abort = (): boolean => fail(signal.reason);
      const [ending, ended] = [new AbortController(), once(near, "close")];
      signal.addEventListener("abort", abort);
      const task = { port: far, kindFiles: this.kindFiles };
      this.pool.run(task, { transferList: [far], signal: ending.signal }).catch((error) => fail(failureOf(error)));
      try {
        return await work(jobs);
      } finally {
        signal.removeEventListener("abort", abort);
        ending.abort();
        // Once the channel has closed, the thread writes no more files. One that never got its end cannot close it.
        far.close();
        await ended;
      }
    });
  }
}
