// Parses an upload on a thread, and stores what comes of it.
import {
  abandonCollection,
  appendEntries,
  appendUploadChunks,
  beginCollection,
  type Published,
  publishCollection,
  type UploadIdentity,
} from "@solveyard/store";
import type { Services } from "../services.ts";
import type { IngestHost, IngestOrder, IngestStep } from "./protocol.ts";

interface Upload {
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

export async function ingest(services: Services, { name, order, identity, signal }: Upload): Promise<Ingested> {
  const { database, threads } = services;
  const { notation = null, encoding = null, symbols = null } = order;
  const described = { name, owner: identity.owner, notation, encoding, symbols };
  let id = 0;
  async function store(step: IngestStep): Promise<void> {
    signal.throwIfAborted();
    if (step.type === "opened") id = await beginCollection(database, { ...described, kind: step.kind });
    if (step.type === "entries") await appendEntries(database, id, step.batch);
    if (step.type === "chunks") await appendUploadChunks(database, id, step.chunks);
  }
  // The thread runs ahead, so each step waits for the one before it.
  let stored = Promise.resolve();
  const host: IngestHost = {
    store(step): Promise<void> {
      stored = stored.then(() => store(step));
      return stored;
    },
  };
  try {
    const totals = await threads.use("reading", identity.owner, signal, host, (jobs) => jobs.readUpload(order));
    signal.throwIfAborted();
    return { ...(await publishCollection(database, id, totals, identity)), solutions: totals.solutions };
  } catch (error) {
    await stored.catch(() => {});
    // If this fails too, the upkeep finds the collection later. It is invisible meanwhile.
    await abandonCollection(database, id).catch(() => {});
    throw error;
  }
}
