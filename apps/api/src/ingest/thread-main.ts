// The entry of an ingest's thread, which keeps parsing away from the thread that answers requests.
import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { MEGABYTE, Refusal } from "@solveyard/contracts";
import { loadKinds } from "@solveyard/intake/plug-ins";
import type { IngestOrder, IngestStep } from "./protocol.ts";
import { ingestSteps } from "./steps.ts";

/** Parsing may be this far ahead of storing, so that a pause in either does not stop the other. */
const BYTES_AHEAD = 8 * MEGABYTE;

const registry = await loadKinds(BUILT_IN, workerData);
const port = parentPort as MessagePort;

/** The first message is the order. Each later one says that a step has been stored. */
const messages = on(port, "message");
const [order]: IngestOrder[] = (await messages.next()).value;

/** The sizes of the steps that are sent and not yet stored, oldest first. */
const unstored: number[] = [];

function bytesOf(step: IngestStep): number {
  if (step.type === "entries") return step.batch.bytes;
  return step.type === "chunks" ? step.chunks.reduce((total, chunk) => total + chunk.deflated.length, 0) : 0;
}

async function send(step: IngestStep): Promise<void> {
  while (unstored.reduce((total, bytes) => total + bytes, 0) > BYTES_AHEAD) {
    await messages.next();
    unstored.shift();
  }
  unstored.push(bytesOf(step));
  port.postMessage(step);
}

try {
  for await (const step of ingestSteps(registry, order)) await send(step);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  await send({ type: "refused", reason: error.reason, message: error.message });
}
