// The route that takes an upload and makes a collection of it.
import { Collection, cleanText, UploadQuery } from "@solveyard/contracts";
import { kindNamed, type Source, Spool } from "@solveyard/intake";
import { findEarlierUpload } from "@solveyard/store";
import { countStoredSolutions } from "../answers/stored.ts";
import { untilClosed } from "../http/download.ts";
import { validated } from "../http/faults.ts";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import { route } from "../http/route.ts";
import { type Ingested, ingest } from "../ingest/ingest.ts";
import { receive } from "../ingest/receive.ts";

const LONGEST_NAME = 200;

function nameAfter([first, ...others]: Source[]): string {
  return cleanText(others.length === 0 ? first.name : `${first.name} and ${others.length} more`, LONGEST_NAME);
}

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
  async handle({ query, caller, request, response, services }) {
    const { database, limits, log } = services;
    const idempotencyKey = idempotencyKeyOf(request);
    if (query.kind) kindNamed(services.registry, query.kind);
    const signal = untilClosed(response);
    const spool = new Spool(limits);
    try {
      const { sources, digest, fields } = await receive(request, query.name, spool, limits);
      const {
        name: givenName,
        kind,
        notation,
        encoding,
        symbols,
      } = { ...validated(UploadQuery, fields, "the form"), ...query };
      const name = givenName || nameAfter(sources);
      const owner = caller.name;
      // A plain upload keeps the digest that it has always had, so `reuse` finds collections of any age.
      const extras = encoding || symbols || owner || notation ? [encoding, symbols, owner] : [];
      if (notation) extras.push(notation);
      const requestDigest = digest.update(JSON.stringify([name, kind, ...extras])).digest("hex");
      const identity = { idempotencyKey, requestDigest, owner, reuse: query.reuse ?? false };
      const order = { kind, notation, encoding, symbols, sources, limits, folder: spool.folder };
      const { collection, outcome, solutions }: Ingested =
        (await findEarlierUpload(database, identity)) ?? (await ingest(services, { name, order, identity, signal }));
      if (outcome === "reused") response.status(200);
      if (outcome === "new" && solutions) await countStoredSolutions(services, collection, sources);
      log.info({ collection: collection.id, kind: collection.kind, total: collection.total }, "collection accepted");
      response.location(`${request.baseUrl}/collections/${collection.id}`);
      return collection;
    } finally {
      spool.remove();
    }
  },
});
