import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import {
  abandonCollection,
  appendEntries,
  appendUploadChunks,
  beginCollection,
  type Database,
  type Published,
  publishCollection,
  type UploadIdentity,
} from "@solveyard/store";
import pLimit from "p-limit";
import type { IngestOrder, IngestStep } from "./protocol.ts";

/** Further uploads wait on disk. Several at once keep a small one from waiting for a large one. */
const CONCURRENT_INGESTS = 3;

export interface Upload {
  name: string;
  order: IngestOrder;
  identity: UploadIdentity;
  /** Aborts when nobody waits for the collection any more. */
  signal: AbortSignal;
}

export interface Ingested extends Published {
  /** How many solutions the files store beside their puzzles. */
  solutions?: number;
}

/** Parses uploads on threads of their own, and stores what comes of it. */
export class Ingester {
  private readonly turns = pLimit(CONCURRENT_INGESTS);
  /** A thread takes longer to start than a small upload takes to read, so one is started ahead. It serves one upload. */
  private spare: Worker | undefined;

  constructor(
    private readonly database: Database,
    private readonly entry: string,
  ) {
    this.startSpare();
  }

  ingest(upload: Upload): Promise<Ingested> {
    return this.turns(async () => {
      const thread = this.spare ?? this.startThread();
      this.spare = undefined;
      try {
        thread.postMessage(upload.order);
        return await this.store(upload, stepsOf(thread, upload.signal));
      } finally {
        await thread.terminate();
        this.startSpare();
      }
    });
  }

  private startThread(): Worker {
    // An upload hears of its thread's errors. This listener is for one that comes before the upload or after it.
    return new Worker(this.entry, { workerData: this.database.registry.files }).on("error", () => {});
  }

  private startSpare(): void {
    if (this.spare) return;
    const spare = this.startThread().on("error", () => {
      if (this.spare === spare) this.spare = undefined;
    });
    spare.unref();
    this.spare = spare;
  }

  private async store(upload: Upload, steps: AsyncIterable<IngestStep>): Promise<Ingested> {
    const { database } = this;
    const { notation = null, encoding = null, symbols = null } = upload.order;
    const described = { name: upload.name, owner: upload.identity.owner, notation, encoding, symbols };
    let id = 0;
    try {
      for await (const step of steps) {
        if (step.type === "refused") throw new Refusal(step.reason, step.message);
        if (step.type === "opened") id = await beginCollection(database, { ...described, kind: step.kind });
        if (step.type === "entries") await appendEntries(database, id, step.batch);
        if (step.type === "chunks") await appendUploadChunks(database, id, step.chunks);
        if (step.type !== "finished") continue;
        return {
          ...(await publishCollection(database, id, step.totals, upload.identity)),
          solutions: step.totals.solutions,
        };
      }
      throw new Error("the ingest ended early");
    } catch (error) {
      // If this fails too, the upkeep finds the collection later. It is invisible meanwhile.
      await abandonCollection(database, id).catch(() => {});
      throw error;
    }
  }
}

async function* stepsOf(thread: Worker, signal: AbortSignal): AsyncIterable<IngestStep> {
  try {
    for await (const [step] of on(thread, "message", { signal })) {
      signal.throwIfAborted();
      yield step;
      thread.postMessage("stored");
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw new Refusal("too-large", "reading the input takes more memory than this server has for it");
  }
}
