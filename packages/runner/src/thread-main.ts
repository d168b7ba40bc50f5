// The entry of a solver process's further threads.
//
// The main thread is in a search, and so would never hear that one of them has died. A thread that does nothing else starts
// and watches them, and ends the whole process if one dies. The parent then treats that as any other crash.
import { once } from "node:events";
import { writeSync } from "node:fs";
import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import type { ThreadJob, ThreadStart } from "./search-threads.ts";

function crash(cause: string): void {
  writeSync(2, `Error: a thread of the search died: ${cause}\n`);
  process.kill(process.pid, "SIGKILL");
}

async function watch(port: MessagePort, start: ThreadStart): Promise<void> {
  const threads = start.memory.slots
    .slice(1)
    .map((_, at) =>
      new Worker(new URL(import.meta.url), { workerData: { ...start, index: at + 1 } satisfies ThreadStart })
        .on("error", (error) => crash(error.message))
        .on("exit", (status) => crash(`exit status ${status}`)),
    );
  await Promise.all(threads.map((thread) => once(thread, "message")));
  port.on("message", (job: ThreadJob) => {
    for (const thread of threads) thread.postMessage(job);
  });
}

async function serve(port: MessagePort, { memory, kindFiles }: ThreadStart, index: number): Promise<void> {
  const { joinSearch } = await import("@solveyard/solver");
  const registry = await (await import("./process-kinds.ts")).registryWith(kindFiles);
  port.on("message", (job: ThreadJob) => {
    const kind = registry.find(job.kind);
    const solver = kind?.solvers.find(({ name }) => name === job.solver);
    if (!kind || !solver) throw new Error(`it has no ${job.kind} solver "${job.solver}"`);
    joinSearch(solver, kind.load(job.body), job.settings, memory, index);
  });
}

const start: ThreadStart = workerData;
const port = parentPort as MessagePort;
await (start.index === null ? watch(port, start) : serve(port, start, start.index));
port.postMessage("ready");
