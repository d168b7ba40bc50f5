// Stores what a slice has found, with its logs and proofs, and outlasts a database that is away for a while.
import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { JobQueues } from "@solveyard/queue";
import { type RunnerResult, removeProofs } from "@solveyard/runner";
import { type Database, isPassingFault } from "@solveyard/store";
import {
  type AttachmentContent,
  type Commit,
  commitSlice,
  dropUnlinked,
  type Lease,
  type StoredTask,
  uploadAttachments,
  WHOLE_RUN,
} from "@solveyard/store/work";

const RETRY_MS = 500;

/** A write that fails this often while the database answers will never succeed. */
const MAX_REJECTIONS = 3;

export interface WriterServices {
  database: Database;
  queues: JobQueues;
  onError(error: Error): void;
}

interface Writing extends Pick<Commit, "longSearch" | "sliceSizes" | "usedMs"> {
  /** The log of a build that failed, which serves as the log of every result. */
  buildLog?: string | undefined;
}

function logAt(key: { position: number; repeat: number }, log: string): AttachmentContent {
  return { ...key, name: "log", open: () => Readable.from([Buffer.from(log)]) };
}

export class SliceWriter {
  /** The tasks that have no result yet. They and the lease move on with each commit. */
  tasks: StoredTask[] = [];

  constructor(
    private readonly services: WriterServices,
    private readonly lease: Lease,
    private readonly signal: AbortSignal,
  ) {}

  /** Stores the results of the first tasks. False if the lease has been lost. */
  async commit(results: RunnerResult[], { buildLog, ...writing }: Writing): Promise<boolean> {
    const { database, queues } = this.services;
    const { lease } = this;
    const contents = buildLog ? [logAt(WHOLE_RUN, buildLog)] : [];
    const rows = results.map((data, at) => {
      const { position, repeat } = this.tasks[at];
      const { log, proofPath } = data;
      if (log !== undefined) contents.push(logAt({ position, repeat }, log));
      if (proofPath) contents.push({ position, repeat, name: "proof", open: () => createReadStream(proofPath) });
      data.hasLog ||= log !== undefined;
      return { position, repeat, data };
    });
    try {
      const attachments = await this.outlastOutage(() => uploadAttachments(database, lease.runId, contents));
      const tickets = await this.outlastOutage(() =>
        commitSlice(database, { lease, results: rows, attachments, ...writing }),
      );
      await queues.enqueue(tickets ?? []);
      await dropUnlinked(database, lease.runId, attachments).catch(this.services.onError);
      if (tickets === null) return false;
    } finally {
      await removeProofs(results);
    }
    this.tasks = this.tasks.slice(results.length);
    lease.first += results.length;
    lease.end = lease.first + Number(Boolean(writing.longSearch));
    return true;
  }

  /** A result may have taken hours, so it waits for the database to come back. */
  private async outlastOutage<T>(write: () => Promise<T>): Promise<T> {
    for (let rejections = 0; ; await sleep(RETRY_MS)) {
      try {
        return await write();
      } catch (error) {
        await this.services.database.ping().then(
          () => isPassingFault(error) || rejections++,
          () => {},
        );
        if (this.signal.aborted || rejections === MAX_REJECTIONS) throw error;
        this.services.onError(error as Error);
      }
    }
  }
}
