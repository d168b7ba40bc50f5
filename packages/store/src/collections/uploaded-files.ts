// Reads the files of a collection, which are kept as they were uploaded.
import { type Collection, Refusal, type UploadedFile } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";

export async function listUploadedFiles(database: Database, collection: Collection): Promise<UploadedFile[]> {
  const files = await database.prisma.uploadChunk.groupBy({
    by: ["fileNumber", "name"],
    where: { collectionId: Number(collection.id) },
    _sum: { size: true },
    orderBy: { fileNumber: "asc" },
  });
  return files.map(({ fileNumber, name, _sum }) => ({ number: fileNumber, name, bytes: _sum.size ?? 0 }));
}

/** The deflated stretches of an uploaded file, in order. Throws if the collection is purged before the last is read. */
export async function* uploadedChunks(
  database: Database,
  collection: Collection,
  fileNumber: number,
): AsyncIterable<Uint8Array> {
  const collectionId = Number(collection.id);
  for (let chunkNumber = 0; ; chunkNumber++) {
    const chunk = await database.prisma.uploadChunk.findFirst({ where: { collectionId, fileNumber, chunkNumber } });
    if (!chunk) break;
    yield chunk.deflated;
  }
  if ((await database.prisma.collection.count({ where: { id: collectionId, state: { not: "deleted" } } })) === 0) {
    throw new Refusal("not-found", "the collection was deleted while its file was being read");
  }
}
