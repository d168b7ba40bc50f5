// The further threads of a solver process. They are started for the first batch that needs them, and serve later ones too.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type FurtherThreads, type SharedMemory, sharedMemoryFor, type ThreadSettings } from "@solveyard/solver";

/** The build puts it beside the solver process's script. */
const THREAD_SCRIPT = new URL("solver-thread.js", import.meta.url);

export interface ThreadStart {
  memory: SharedMemory;
  kindFiles: readonly string[];
  /** The thread's number in a search, or null for the one that starts and watches those. */
  index: number | null;
}

export interface ThreadJob {
  kind: string;
  solver: string;
  body: string;
  settings: ThreadSettings;
}

export class SearchThreads {
  private running: { watcher: Worker; memory: SharedMemory } | undefined;

  constructor(private readonly kindFiles: readonly string[]) {}

  /** Readies threads for searches on `count` in all. Their start is thus no part of a search's time. */
  async prepare(count: number): Promise<void> {
    if (this.running?.memory.slots.length === count) return;
    await this.running?.watcher.terminate();
    this.running = undefined;
    if (count === 1) return;
    const workerData: ThreadStart = { memory: sharedMemoryFor(count), kindFiles: this.kindFiles, index: null };
    const watcher = new Worker(THREAD_SCRIPT, { workerData });
    await once(watcher, "message");
    this.running = { watcher, memory: workerData.memory };
  }

  /** Undefined if searches have one thread. */
  forPuzzle(job: Omit<ThreadJob, "settings">): FurtherThreads | undefined {
    if (!this.running) return undefined;
    const { watcher, memory } = this.running;
    return { memory, start: (settings) => watcher.postMessage({ ...job, settings } satisfies ThreadJob) };
  }
}
