import { createHash, type Hash } from "node:crypto";
import { on } from "node:events";
import type { Readable } from "node:stream";
import { Refusal, type ServiceLimits } from "@solveyard/contracts";
import { type Source, Spool, tooManyFiles } from "@solveyard/intake";
import busboy, { type FileInfo } from "busboy";
import type { Request } from "express";
import { untilClosed } from "../http/download.ts";
import { idempotencyKeyOf } from "../http/idempotency-key.ts";
import type { Call } from "../http/route.ts";

/** A part under this field name must hold a puzzle. Others that hold none are skipped, unless they come alone. */
const REQUIRED_FIELD = "required";
const DEFAULT_NAME = "upload";
const FORM_FIELDS = ["name", "kind", "notation", "encoding", "symbols"];

/** The HTML standard has a form escape just these three characters in a file's name: a quote and the two line ends. */
const FORM_ESCAPES = /%(22|0D|0A)/g;

export interface Received {
  sources: Source[];
  /** Covers the files' names and bytes, and not the multipart boundary, which differs each time. */
  digest: Hash;
  /** The text fields of a form. */
  fields: Record<string, string>;
}

async function save(
  received: Received,
  spool: Spool,
  file: Omit<Source, "path">,
  content: AsyncIterable<Buffer>,
): Promise<void> {
  const own = createHash("sha256");
  async function* digested(): AsyncIterable<Buffer> {
    for await (const chunk of content) {
      own.update(chunk);
      yield chunk;
    }
  }
  received.sources.push({ ...file, path: await spool.write(digested()) });
  received.digest.update(JSON.stringify([file.name, own.digest("hex")]));
}

async function saveParts(received: Received, request: Request, spool: Spool, limits: ServiceLimits): Promise<void> {
  const form = busboy({
    headers: request.headers,
    preservePath: true,
    defParamCharset: "utf8",
    limits: { fields: 10 },
  });
  // Errors reach the loop below. These listeners are for those that come after it has ended, or before a part is read.
  form.on("error", () => {}).on("file", (_field, content) => content.on("error", () => {}));
  form.on("field", (name, value) => {
    if (FORM_FIELDS.includes(name)) received.fields[name] = value;
  });
  request.on("error", (error) => form.destroy(error)).pipe(form);
  for await (const part of on(form, "file", { close: ["close"] })) {
    const [field, content, { filename }] = part as [string, Readable, FileInfo];
    if (received.sources.length === limits.files) throw tooManyFiles(limits);
    const name = filename?.replace(FORM_ESCAPES, decodeURIComponent) || DEFAULT_NAME;
    await save(received, spool, { name, required: field === REQUIRED_FIELD }, content);
  }
  if (received.sources.length === 0) throw new Refusal("invalid", "the form holds no file");
  if (received.sources.length === 1) received.sources[0].required = true;
}

/** Copies a request's files to disk. A refusal leaves the connection open, so that the client can read it. */
async function receive(
  request: Request,
  name: string | undefined,
  spool: Spool,
  limits: ServiceLimits,
): Promise<Received> {
  const received: Received = { sources: [], digest: createHash("sha256"), fields: {} };
  try {
    if (request.is("multipart/form-data")) {
      await saveParts(received, request, spool, limits);
    } else {
      spool.expect(Number(request.get("Content-Length") ?? 0));
      await save(
        received,
        spool,
        { name: name ?? DEFAULT_NAME, required: true },
        request.iterator({ destroyOnReturn: false }),
      );
    }
    return received;
  } catch (error) {
    request.unpipe().resume();
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new Refusal("invalid", `the upload is broken: ${(error as Error).message}`);
  }
}

export interface Submission extends Received {
  /** Holds the files, and has room for what is unpacked from them. */
  folder: string;
  owner: string | null;
  idempotencyKey: string | null;
  /** Aborts if the client goes away. */
  signal: AbortSignal;
}

/** Receives a request's files, which last until `use` is done with them. */
export async function withSubmission<Value>(
  { caller, request, response, services: { limits } }: Call<unknown, unknown, unknown>,
  name: string | undefined,
  use: (submission: Submission) => Promise<Value>,
): Promise<Value> {
  const sender = { owner: caller.name, idempotencyKey: idempotencyKeyOf(request), signal: untilClosed(response) };
  const spool = new Spool(limits);
  try {
    return await use({ ...(await receive(request, name, spool, limits)), ...sender, folder: spool.folder });
  } finally {
    spool.remove();
  }
}
