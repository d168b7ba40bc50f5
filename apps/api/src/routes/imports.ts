// The route that stores answers made elsewhere as a run.
import { ImportedRun, ImportQuery } from "@solveyard/contracts";
import { acceptImport } from "../answers/import.ts";
import { type Route, route } from "../http/route.ts";
import { withSubmission } from "../ingest/receive.ts";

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
    async handle(call) {
      const { query, request, response, services } = call;
      const run = await withSubmission(call, query.name ?? "answers", (files) => acceptImport(services, files, query));
      response.location(`${request.baseUrl}/runs/${run.id}`);
      return run;
    },
  }),
];
