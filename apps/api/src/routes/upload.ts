import { Collection, cleanText, UploadQuery } from "@solveyard/contracts";
import { kindNamed, type Source, Spool } from "@solveyard/intake";
import { findIdenticalUpload, findRepeatedUpload } from "@solveyard/store";
import { idempotencyKeyOf } from "../idempotency-key.ts";
import { receive } from "../ingest/receive.ts";
import { route, validated } from "../route.ts";

const LONGEST_NAME = 200;

function nameAfter([first, ...others]: Source[]): string {
  return cleanText(others.length === 0 ? first.name : `${first.name} and ${others.length} more`, LONGEST_NAME);
}

export const upload = route({
  method: "post",
  path: "/collections",
  summary: "Upload a collection: one file's bytes under any content type, or a multipart form of files",
  query: UploadQuery,
  takesFiles: true,
  idempotent: true,
  status: 201,
  reply: Collection,
  async handle({ query, request, response, services: { database, limits, ingester, log } }) {
    const idempotencyKey = idempotencyKeyOf(request);
    if (query.kind) kindNamed(query.kind);
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    const spool = new Spool(limits);
    try {
      const { sources, digest, fields } = await receive(request, query.name, spool, limits);
      const { name: givenName, kind } = { ...validated(UploadQuery, fields, "the form"), ...query };
      const name = givenName || nameAfter(sources);
      const identity = { idempotencyKey, requestDigest: digest.update(JSON.stringify([name, kind])).digest("hex") };
      const repeated = await findRepeatedUpload(database, identity);
      const identical = !repeated && query.reuse && (await findIdenticalUpload(database, identity.requestDigest));
      if (identical) response.status(200);
      const collection =
        repeated ||
        identical ||
        (await ingester.ingest({ name, kind, sources, limits, identity, folder: spool.folder, signal: gone.signal }));
      log.info({ collection: collection.id, kind: collection.kind, total: collection.total }, "collection accepted");
      response.location(`${request.baseUrl}/collections/${collection.id}`);
      return collection;
    } finally {
      spool.remove();
    }
  },
});
