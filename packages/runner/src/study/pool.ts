// Does jobs in processes side by side, and gives their outcomes in order. They are processes and not threads, since only a
// process has a CPU clock of its own on every version of Node.
import type { Processes } from "../solve-collection.ts";
import type { Jobs } from "./jobs.ts";

/** A process that has to wait for a slow reader of the outcomes is kept this long. */
const IDLE_MS = 10_000;

type Name = keyof Jobs;

export interface Order {
  kindFiles: string[];
  name: Name;
  job: unknown;
}

export type Work = <Job extends Name>(name: Job, job: Parameters<Jobs[Job]>[1]) => Promise<ReturnType<Jobs[Job]>>;

/** `lead` is how many items each process may be ahead of the one whose outcome is awaited. */
export async function* inOrder<Item, Outcome>(
  { entry, processes, registry }: Processes,
  items: Iterable<Item>,
  lead: number,
  start: (item: Item, work: Work) => Promise<Outcome>,
): AsyncIterable<Outcome> {
  // Commands that need no pool should not wait for its library to load.
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: entry,
    runtime: "child_process",
    serialization: "advanced",
    minThreads: 1,
    maxThreads: processes,
    idleTimeout: IDLE_MS,
  });
  // A job hears of its own process's errors. This is for those of an idle one.
  pool.on("error", () => {});
  const work: Work = (name, job) => pool.run({ kindFiles: registry.files, name, job } satisfies Order);
  const pending: Promise<Outcome>[] = [];
  try {
    for (const item of items) {
      const outcome = start(item, work);
      // A failure is thrown in its turn, or never if the caller has stopped before that.
      outcome.catch(() => {});
      if (pending.push(outcome) > lead * processes) yield* pending.splice(0, 1);
    }
    yield* pending;
  } finally {
    pool.cancelPendingTasks();
    await pool.destroy();
  }
}
