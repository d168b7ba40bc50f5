// The entry of an ingest's thread, which keeps parsing away from the thread that answers requests.
import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { Refusal } from "@solveyard/contracts";
import type { IngestStep } from "./protocol.ts";
import { ingestSteps } from "./steps.ts";

const port = parentPort as MessagePort;
const requests = on(port, "message");

async function send(step: IngestStep): Promise<void> {
  await requests.next();
  port.postMessage(step);
}

try {
  for await (const step of ingestSteps(workerData)) await send(step);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  await send({ type: "refused", reason: error.reason, message: error.message });
}
