// An attachment is a result's log or proof: one gzip stream, cut into chunks. The chunks go in first, in short statements
// and under a random name, and become an attachment only when the commit of their result links them. So two workers that
// overlap cannot mix their bytes, and no transaction has to wait for a large proof.
import { randomUUID } from "node:crypto";
import { pipeline, Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import { z } from "zod";
import { type Bulk, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

const CHUNK_BYTES = 256 * 1024;
const STATEMENT_BYTES = 2 * 1024 * 1024;

/** Proofs are large and compress poorly, so the quickest level loses little. */
const LEVELS = { log: 6, proof: 1 };

/** A failed build's log belongs to the whole run, and stands in for each result's. No result has this position. */
export const WHOLE_RUN = { position: 0, repeat: 0 };

interface AttachmentKey {
  position: number;
  repeat: number;
  name: keyof typeof LEVELS;
}

export interface Attachment extends AttachmentKey {
  upload: string;
  /** Before compression. */
  bytes: number;
}

export interface AttachmentContent extends AttachmentKey {
  open(): Readable;
}

interface Chunk {
  upload: string;
  number: number;
  gzipped: Buffer;
}

async function insertChunks(database: Database, runId: number, chunks: Chunk[]): Promise<void> {
  const column = (name: keyof Chunk): unknown[] => chunks.map((chunk) => chunk[name]);
  await database.bulk.run(sql`
    INSERT INTO attachment_chunks (run_id, upload, number, gzipped)
    SELECT runs.id, chunk.* FROM runs,
      unnest(${column("upload")}::text[], ${column("number")}::int[], ${column("gzipped")}::bytea[]) chunk
    WHERE runs.id = ${runId} AND runs.state <> 'deleted'`);
}

/** Compresses and stores the contents, and gives what a commit needs to link them. */
export async function uploadAttachments(
  database: Database,
  runId: number,
  contents: readonly AttachmentContent[],
): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  let [chunks, heldBytes] = [[] as Chunk[], 0];
  for (const { open, ...key } of contents) {
    const gzip = createGzip({ level: LEVELS[key.name], chunkSize: key.name === "proof" ? CHUNK_BYTES : undefined });
    const upload = randomUUID();
    let number = 0;
    // An error of the source destroys the stream that is read here, and so is thrown by the loop.
    for await (const gzipped of pipeline(open(), gzip, () => {})) {
      chunks.push({ upload, number: number++, gzipped });
      heldBytes += gzipped.length;
      if (heldBytes < STATEMENT_BYTES) continue;
      await insertChunks(database, runId, chunks);
      [chunks, heldBytes] = [[], 0];
    }
    attachments.push({ ...key, upload, bytes: gzip.bytesWritten });
  }
  if (chunks.length > 0) await insertChunks(database, runId, chunks);
  return attachments;
}

export async function linkAttachments(bulk: Bulk, runId: number, attachments: readonly Attachment[]): Promise<void> {
  if (attachments.length === 0) return;
  await bulk.run(sql`
    INSERT INTO attachments (run_id, position, repeat, name, upload, bytes)
    SELECT ${runId}::int, attachment.* FROM json_to_recordset(${JSON.stringify(attachments)}::text::json)
      AS attachment ("position" int, repeat int, name text, upload text, bytes bigint)
    ON CONFLICT DO NOTHING`);
}

/** Removes the chunks of those uploads that no commit has linked, because a lease or a race was lost. */
export async function dropUnlinked(
  database: Database,
  runId: number,
  attachments: readonly Attachment[],
): Promise<void> {
  if (attachments.length === 0) return;
  await database.bulk.run(sql`
    DELETE FROM attachment_chunks WHERE run_id = ${runId} AND upload = ANY (ARRAY(
      SELECT upload FROM json_to_recordset(${JSON.stringify(attachments)}::text::json)
        AS made ("position" int, repeat int, name text, upload text)
      WHERE upload IS DISTINCT FROM (SELECT upload FROM attachments a
        WHERE run_id = ${runId} AND (a.position, a.repeat, a.name) = (made.position, made.repeat, made.name))))`);
}

async function* chunksOf(database: Database, runId: number, upload: string): AsyncIterable<Uint8Array> {
  for (let number = 0; ; number++) {
    const chunk = await database.prisma.attachmentChunk.findFirst({ where: { runId, upload, number } });
    if (!chunk) return;
    yield chunk.gzipped;
  }
}

/** The content fails if its run is purged while it is read, since a gzip stream knows when it is cut short. */
export async function openAttachment(
  database: Database,
  runId: number,
  { position, repeat, name }: AttachmentKey,
): Promise<{ bytes: number; content: Readable }> {
  const found = await database.bulk.first(
    z.object({ upload: z.string().nullable(), bytes: z.number().nullable() }),
    sql`SELECT upload, bytes FROM results r LEFT JOIN attachments a ON a.run_id = r.run_id AND name = ${name}
        AND (a.position, a.repeat) IN ((r.position, r.repeat), (${WHOLE_RUN.position}, ${WHOLE_RUN.repeat}))
        AND (r.has_log OR name <> 'log')
      WHERE r.run_id = ${runId} AND r.position = ${position} AND r.repeat = ${repeat}
      ORDER BY a.position DESC LIMIT 1`,
  );
  if (!found) throw new Refusal("not-found", `run ${runId} has no result for puzzle ${position}, repeat ${repeat}`);
  if (found.upload === null || found.bytes === null) {
    const why = name === "log" ? "only an external solver leaves one" : "only a checked `unsolvable` keeps one";
    throw new Refusal("not-found", `the result for puzzle ${position} has no ${name}: ${why}`);
  }
  const content = pipeline(Readable.from(chunksOf(database, runId, found.upload)), createGunzip(), () => {});
  return { bytes: found.bytes, content };
}
