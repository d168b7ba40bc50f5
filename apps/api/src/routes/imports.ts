// The routes that take answers made elsewhere: one stores them as a run, and one only grades them.
import { createReadStream } from "node:fs";
import { GradeQuery, ImportedRun, ImportQuery, runName } from "@solveyard/contracts";
import { gradeSubmission } from "../answers/grades.ts";
import { acceptImport } from "../answers/import.ts";
import { sendDownload } from "../http/download.ts";
import { type Route, route } from "../http/route.ts";
import { withSubmission } from "../ingest/receive.ts";

const JSON_LINES = "application/x-ndjson";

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
    deed: ({ reply }) => `Imported answers to “${reply.collectionName}” as ${runName(reply)}`,
    async handle(call) {
      const { query, request, response, services } = call;
      const run = await withSubmission(call, query.name ?? "answers", (files) => acceptImport(services, files, query));
      response.location(`${request.baseUrl}/runs/${run.id}`);
      return run;
    },
  }),
  route({
    method: "post",
    path: "/grades",
    summary: "Grade rows that each have a `puzzle` and a `solution`, and store nothing. Both bodies are JSON Lines",
    access: "submit",
    storesNothing: true,
    query: GradeQuery,
    takesFiles: true,
    writes: [JSON_LINES],
    handle: (call) =>
      withSubmission(call, "answers", async (submission) => {
        const grades = await gradeSubmission(call.services, submission, call.query);
        await sendDownload(call.response, "grades.jsonl", JSON_LINES, createReadStream(grades));
      }),
  }),
];
