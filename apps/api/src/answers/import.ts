// Makes a run of answers that were made elsewhere. Files of answers and the solutions stored in an upload both come this way.
import { type ImportedRun, type ImportQuery, Refusal, type Run, ruleOptionsIn, rulesOf } from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import type { Options, Registry } from "@solveyard/solver";
import { getCollection } from "@solveyard/store";
import { findRepeatedRuns, importRun, type NewImport, StoredPuzzles } from "@solveyard/store/answers";
import type { z } from "zod";
import type { Submission } from "../ingest/receive.ts";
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
    left = await threads.use("reading", wanted.owner, signal, host, (jobs) => jobs.importAnswers(order));
  }).finally(() => {
    // If the collection has been deleted meanwhile, this throws that as the cause of whatever went wrong.
    return getCollection(database, Number(wanted.collection.id));
  });
  return { run, ...left };
}

/** The rule options that a query names, with the types that the kind declares. */
function rulesNamed(registry: Registry, kindName: string, query: object): Options {
  const kind = kindNamed(registry, kindName);
  const given = ruleOptionsIn(registry, query);
  const stranger = Object.keys(given).find((name) => !kind.ruleOptions?.includes(name));
  if (stranger) throw new Refusal("invalid", `${kind.label} has no rule "${stranger}"`);
  return Object.keys(given).length > 0 ? rulesOf(kind, given) : {};
}

/** Imports a file that was received, unless the request repeats an earlier one. */
export async function acceptImport(
  services: Services,
  { sources, digest, folder, owner, idempotencyKey, signal }: Submission,
  query: z.output<typeof ImportQuery>,
): Promise<ImportedRun> {
  const { database, limits, log } = services;
  const { solver, solverVersion = null, label = null, lenient, actions, maxMoves, encoding, symbols } = query;
  const collection = await getCollection(database, query.collectionId);
  const identity = { owner, idempotencyKey, requestDigest: digest.update(JSON.stringify(query)).digest("hex") };
  const files = { sources, kind: collection.kind, encoding, symbols, limits, folder };
  const options = rulesNamed(database.registry, collection.kind, query);
  const wanted = { collection, selection: "answers", solver, options, label, owner, identity } as const;
  const [repeated] = (await findRepeatedRuns(database, identity)) ?? [];
  const { run, skipped, warnings } = repeated
    ? { run: repeated, skipped: 0, warnings: [] }
    : await importAnswers(
        services,
        wanted,
        { files, stored: false, lenient, actions, maxMoves, options, solverVersion },
        signal,
      );
  if (!run) throw new Refusal("invalid", `no row answers a puzzle of collection ${collection.id}: ${warnings[0]}`);
  log.info({ run: run.id, collection: collection.id, solver, total: run.total }, "answers imported");
  return { ...run, skipped, warnings };
}
