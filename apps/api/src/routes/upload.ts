// The route that takes an upload and makes a collection of it.
import { Collection, collectionPhrase, UploadQuery } from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { plural } from "@solveyard/solver";
import { validated } from "../http/faults.ts";
import { route } from "../http/route.ts";
import { acceptUpload } from "../ingest/accept.ts";
import { withSubmission } from "../ingest/receive.ts";

export const upload = route({
  method: "post",
  path: "/collections",
  summary: "Upload a collection: one file's bytes under any content type, or a multipart form of files",
  access: "submit",
  query: UploadQuery,
  takesFiles: true,
  idempotent: true,
  status: 201,
  reply: Collection,
  deed: ({ reply }) => `Uploaded ${collectionPhrase(reply)}, with ${plural(reply.total, "puzzle")}`,
  async handle(call) {
    const { query, request, response, services } = call;
    if (query.kind) kindNamed(services.registry, query.kind);
    const { collection, outcome } = await withSubmission(call, query.name, (submission) =>
      acceptUpload(services, submission, { ...validated(UploadQuery, submission.fields, "the form"), ...query }),
    );
    if (outcome === "reused") response.status(200);
    response.location(`${request.baseUrl}/collections/${collection.id}`);
    return collection;
  },
});
