// Reading files and checking answers can take seconds, so an import, and an export that reads an upload again, each get
// a thread. The thread has no connection to the database: it asks this side for what it needs.
import { Worker } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import type { StoredResults } from "@solveyard/export/stored";
import type { Services } from "../services.ts";
import { connect, type Host, type Remote, type ThreadJobs } from "./protocol.ts";

export interface AnswersThread {
  jobs: Remote<ThreadJobs>;
  end(): Promise<void>;
}

function failureOf(error: NodeJS.ErrnoException): Error {
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") return error;
  return new Refusal("too-large", "reading the input takes more memory than this server has for it");
}

/** The calls that are under way fail when the signal aborts or the thread dies. */
export function startThread(
  { paths, registry }: Services,
  signal: AbortSignal,
  host: Host | StoredResults,
): AnswersThread {
  const worker = new Worker(paths.answersThread, { workerData: registry.files });
  const jobs = connect<ThreadJobs>(worker, host);
  const stop = (): void => jobs.$close(signal.reason);
  worker.on("error", (error) => jobs.$close(failureOf(error)));
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  return {
    jobs,
    async end(): Promise<void> {
      signal.removeEventListener("abort", stop);
      await worker.terminate();
    },
  };
}
