// The route that stores answers made elsewhere as a run.
import { ImportedRun, ImportQuery, Refusal } from "@solveyard/contracts";
import { Spool } from "@solveyard/intake";
import { getCollection } from "@solveyard/store";
import { findRepeatedRuns } from "@solveyard/store/answers";
import { importAnswers } from "../answers/import.ts";
import { untilClosed } from "../http/download.ts";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import { type Route, route } from "../http/route.ts";
import { receive } from "../ingest/receive.ts";

export const IMPORT_ROUTES: Route[] = [
  route({
    method: "post",
    path: "/imports",
    summary:
      "Check answers that were made elsewhere, and store them as a run. The body is the file's bytes, or a multipart form",
    access: "submit",
    query: ImportQuery,
    takesFiles: true,
    idempotent: true,
    status: 201,
    reply: ImportedRun,
    async handle({ query, caller, request, response, services }) {
      const { database, limits, log } = services;
      const { solver, solverVersion = null, label = null, lenient, encoding, symbols } = query;
      const idempotencyKey = idempotencyKeyOf(request);
      const signal = untilClosed(response);
      const spool = new Spool(limits);
      try {
        const { sources, digest } = await receive(request, query.name ?? "answers", spool, limits);
        const collection = await getCollection(database, query.collectionId);
        const identity = { idempotencyKey, requestDigest: digest.update(JSON.stringify(query)).digest("hex") };
        const files = { sources, kind: collection.kind, encoding, symbols, limits, folder: spool.folder };
        const wanted = { collection, selection: "answers", solver, label, owner: caller.name, identity } as const;
        const [repeated] = (await findRepeatedRuns(database, identity)) ?? [];
        const { run, skipped, warnings } = repeated
          ? { run: repeated, skipped: 0, warnings: [] }
          : await importAnswers(services, wanted, { files, stored: false, lenient, solverVersion }, signal);
        if (!run)
          throw new Refusal("invalid", `no row answers a puzzle of collection ${collection.id}: ${warnings[0]}`);
        log.info({ run: run.id, collection: collection.id, solver, total: run.total }, "answers imported");
        response.location(`${request.baseUrl}/runs/${run.id}`);
        return { ...run, skipped, warnings };
      } finally {
        spool.remove();
      }
    },
  }),
];
