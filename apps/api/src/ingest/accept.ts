// Makes a collection of the files that were received, unless an earlier upload of the same files has made one.
import { cleanText, type UploadQuery } from "@solveyard/contracts";
import type { Source } from "@solveyard/intake";
import { findEarlierUpload } from "@solveyard/store";
import type { z } from "zod";
import { countStoredSolutions } from "../answers/stored.ts";
import type { Services } from "../services.ts";
import { type Ingested, ingest } from "./ingest.ts";
import type { Submission } from "./receive.ts";

const LONGEST_NAME = 200;

function nameAfter([first, ...others]: Source[]): string {
  return cleanText(others.length === 0 ? first.name : `${first.name} and ${others.length} more`, LONGEST_NAME);
}

export async function acceptUpload(
  services: Services,
  { sources, digest, folder, owner, idempotencyKey, signal }: Submission,
  { name: givenName, kind, notation, encoding, symbols, reuse = false }: z.output<typeof UploadQuery>,
): Promise<Ingested> {
  const { database, limits, log } = services;
  const name = givenName || nameAfter(sources);
  // A plain upload keeps the digest that it has always had, so `reuse` finds collections of any age.
  const extras = encoding || symbols || owner || notation ? [encoding, symbols, owner] : [];
  if (notation) extras.push(notation);
  const requestDigest = digest.update(JSON.stringify([name, kind, ...extras])).digest("hex");
  const identity = { idempotencyKey, requestDigest, owner, reuse };
  const order = { kind, notation, encoding, symbols, sources, limits, folder };
  const ingested: Ingested =
    (await findEarlierUpload(database, identity)) ?? (await ingest(services, { name, order, identity, signal }));
  const { collection, outcome, solutions } = ingested;
  if (outcome === "new" && solutions) await countStoredSolutions(services, collection, sources);
  log.info({ collection: collection.id, kind: collection.kind, total: collection.total }, "collection accepted");
  return ingested;
}
