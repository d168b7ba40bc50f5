// Counts the solutions that a collection's own files store, by importing them as a run with the selection `stored`.
import { setTimeout as sleep } from "node:timers/promises";
import { type Collection, Refusal, STORED_SOLVER } from "@solveyard/contracts";
import type { Source } from "@solveyard/intake";
import { getCollection } from "@solveyard/store";
import { listUncounted, markCounted, markUncounted } from "@solveyard/store/answers";
import { settingAside } from "@solveyard/store/tasks";
import type { Services } from "../services.ts";
import { importAnswers } from "./import.ts";
import { copyUpload, filesOf, spoolForUpload } from "./upload-copy.ts";

const LABEL = "Solutions in the uploaded files";
const TASK = "counting the solutions of collection";
const RECOUNT_MS = 30_000;

async function count(services: Services, collection: Collection, sources?: Source[]): Promise<void> {
  const identity = { idempotencyKey: null, requestDigest: "" };
  const wanted = {
    collection,
    selection: "stored",
    solver: STORED_SOLVER,
    label: LABEL,
    owner: collection.owner,
    identity,
  } as const;
  const spool = spoolForUpload(services);
  try {
    const files = filesOf(services, collection, sources ?? (await copyUpload(services, collection, spool)), spool);
    await importAnswers(
      services,
      wanted,
      { files, stored: true, lenient: false, solverVersion: null },
      services.closing,
    );
    await markCounted(services.database, collection);
  } catch (error) {
    // The collection stays marked, for the next start.
    if (services.closing.aborted) return;
    // Trying again would not help, and the collection is of use without its solutions.
    if (!(error instanceof Refusal && error.reason === "too-large")) throw error;
    await markCounted(services.database, collection, `its stored solutions are not counted: ${error.message}`);
  } finally {
    spool.remove();
  }
}

/** For a collection that has just been made from these files, in which the reader saw solutions. */
export async function countStoredSolutions(
  services: Services,
  collection: Collection,
  sources: Source[],
): Promise<void> {
  const { database, onError } = services;
  await settingAside(database, onError)(TASK, Number(collection.id), async () => {
    await markUncounted(database, collection);
    await count(services, collection, sources);
  });
}

async function countUncounted(services: Services): Promise<void> {
  const { database, closing, onError } = services;
  for (const id of await listUncounted(database)) {
    if (closing.aborted) return;
    await settingAside(database, onError)(TASK, id, async () => count(services, await getCollection(database, id)));
  }
}

/** Until shutdown, counts the uploads that are still marked as uncounted, as after a stop halfway. */
export async function countEarlierUploads(services: Services): Promise<void> {
  const { closing, onError } = services;
  while (!closing.aborted) {
    await countUncounted(services).catch(onError);
    await sleep(RECOUNT_MS, undefined, { signal: closing }).catch(() => {});
  }
}
