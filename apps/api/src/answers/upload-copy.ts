// Copies a collection's upload from the database to disk, where a thread can read it again.
import { promisify } from "node:util";
import { inflateRaw } from "node:zlib";
import type { Collection } from "@solveyard/contracts";
import { type Source, Spool } from "@solveyard/intake";
import { listUploadedFiles, uploadedChunks } from "@solveyard/store";
import { StoredPuzzles } from "@solveyard/store/answers";
import type { Services } from "../services.ts";
import type { Files } from "./protocol.ts";

const inflate = promisify(inflateRaw);

/** An upload that was accepted once may be larger than today's limit. */
export function spoolForUpload({ limits }: Services): Spool {
  return new Spool({ ...limits, uploadMb: Infinity });
}

/** A collection's files, to be read as they were when it was uploaded. */
export function filesOf({ limits }: Services, collection: Collection, sources: Source[], spool: Spool): Files {
  const { kind, notation, encoding, symbols } = collection;
  return {
    sources,
    kind,
    notation: notation ?? undefined,
    encoding: encoding ?? undefined,
    symbols: symbols ?? undefined,
    limits,
    folder: spool.folder,
  };
}

export async function copyUpload({ database }: Services, collection: Collection, spool: Spool): Promise<Source[]> {
  async function* content(fileNumber: number): AsyncIterable<Uint8Array> {
    for await (const deflated of uploadedChunks(database, collection, fileNumber)) yield await inflate(deflated);
  }
  // A file that gave puzzles is read as the collection's kind again, whatever it looks like.
  const fruitful = new Set((await new StoredPuzzles(database, collection, false).fileStarts()).map(({ file }) => file));
  const sources: Source[] = [];
  for (const { number, name } of await listUploadedFiles(database, collection)) {
    sources.push({ name, path: await spool.write(content(number)), required: fruitful.has(name) });
  }
  return sources;
}
