// Makes a run of answers that were made elsewhere. Files of answers and the solutions stored in an upload both come this way.
import type { Run } from "@solveyard/contracts";
import { importRun, type NewImport, StoredPuzzles } from "@solveyard/store/answers";
import type { Services } from "../services.ts";
import type { Host, ImportOrder, Skipped } from "./protocol.ts";

/** The run is null if no row became a result. */
export async function importAnswers(
  services: Services,
  wanted: NewImport,
  order: ImportOrder,
  signal: AbortSignal,
): Promise<Skipped & { run: Run | null }> {
  const { database, threads } = services;
  const puzzles = new StoredPuzzles(database, wanted.collection, true);
  let left: Skipped = { skipped: 0, warnings: [] };
  const run = await importRun(database, wanted, async (add) => {
    const host: Host = {
      at: (positions) => puzzles.at(positions),
      withHashes: (hashes) => puzzles.withHashes(hashes),
      fileStarts: () => puzzles.fileStarts(),
      add,
    };
    left = await threads.use("reading", signal, host, (jobs) => jobs.importAnswers(order));
  });
  return { run, ...left };
}
