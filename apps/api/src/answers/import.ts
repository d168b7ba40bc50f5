// Makes a run of answers that were made elsewhere. Files of answers and the solutions stored in an upload both come this way.
import type { Run } from "@solveyard/contracts";
import { importRun, type NewImport, StoredPuzzles } from "@solveyard/store/answers";
import pLimit from "p-limit";
import type { Services } from "../services.ts";
import type { Host, ImportOrder, Skipped } from "./protocol.ts";
import { startThread } from "./thread.ts";

/** Further imports wait on disk. Several at once keep a small one from waiting for a large one. */
const turns = pLimit(3);

/** The run is null if no row became a result. */
export function importAnswers(
  services: Services,
  wanted: NewImport,
  order: ImportOrder,
  signal: AbortSignal,
): Promise<Skipped & { run: Run | null }> {
  const { database } = services;
  return turns(async () => {
    const puzzles = new StoredPuzzles(database, wanted.collection, true);
    let left: Skipped = { skipped: 0, warnings: [] };
    const run = await importRun(database, wanted, async (add) => {
      const host: Host = {
        at: (positions) => puzzles.at(positions),
        withHashes: (hashes) => puzzles.withHashes(hashes),
        fileStarts: () => puzzles.fileStarts(),
        add,
      };
      const thread = startThread(services, signal, host);
      try {
        left = await thread.jobs.importAnswers(order);
      } finally {
        await thread.end();
      }
    });
    return { run, ...left };
  });
}
