// Loads several stored runs, each with its puzzles matched to those of one collection.
import type { LoadedRun } from "@solveyard/analysis";
import type { Collection, Run } from "@solveyard/contracts";
import { getCollection } from "../collections/collections.ts";
import type { Database } from "../database/database.ts";
import { factsOf, type Layout, loadLayout, loadRun } from "./load-run.ts";
import { findPartners } from "./partners.ts";

/** Call it for one run after another. Runs of one collection that follow each other share the reading of it. */
export function runLoader(database: Database, first: Collection): (run: Run) => Promise<LoadedRun> {
  let current: { id: string; layout: Layout; partners: Int32Array | null } | undefined;
  return async (run) => {
    if (current?.id !== run.collectionId) {
      const collection = await getCollection(database, Number(run.collectionId));
      const layout = await loadLayout(database, collection);
      current = { id: collection.id, layout, partners: await findPartners(database, first, collection) };
    }
    return { run: factsOf(run), table: await loadRun(database, run, current.layout), partners: current.partners };
  };
}
