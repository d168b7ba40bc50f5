// Decompresses gzip, xz and bzip2 files into the spool, which stops any that would grow past the upload limit. The
// libraries for the rarer formats are loaded when a file needs them.
/// <reference path="./seek-bzip.d.ts" />
import { createReadStream, readFileSync, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import type { Spool } from "./spool.ts";

/** Gives the path of the decompressed file. */
type Decompressor = (path: string, spool: Spool) => Promise<string>;

const XZ_MAGIC = Buffer.from("\xfd7zXZ\0", "latin1");
const BZIP2_CHUNK_BYTES = 64 * 1024;

function packedBytes(path: string, spool: Spool): Buffer<ArrayBuffer> {
  spool.expect(statSync(path).size);
  return readFileSync(path);
}

/** The libraries' own messages are codes that tell a user nothing. */
function damaged(error: unknown): unknown {
  return error instanceof Refusal || (error as NodeJS.ErrnoException).syscall ? error : new Error("it is damaged");
}

function gunzip(path: string, spool: Spool): Promise<string> {
  // The reader of the last stream sees the pipeline's errors.
  return spool.write(pipeline(createReadStream(path), createGunzip(), () => {}));
}

/** Files that were joined hold several streams, and the library would silently stop after the first. */
async function* xzContent(packed: Buffer<ArrayBuffer>): AsyncIterable<Uint8Array> {
  const { XzReadableStream } = (await import("xz-decompress")).default;
  for (let start = 0; start < packed.length; ) {
    const next = nextXzStream(packed, start);
    yield* new XzReadableStream(new Blob([packed.subarray(start, next)]).stream());
    start = next;
  }
}

/** A stream starts at a multiple of four bytes, after the `YZ` that ends another or the zeros that pad it. */
function nextXzStream(packed: Buffer, start: number): number {
  for (let at = packed.indexOf(XZ_MAGIC, start + 1); at >= 0; at = packed.indexOf(XZ_MAGIC, at + 1)) {
    if (at % 4 === 0 && ["YZ", "\0\0"].includes(packed.toString("latin1", at - 2, at))) return at;
  }
  return packed.length;
}

async function unxz(path: string, spool: Spool): Promise<string> {
  try {
    return await spool.write(xzContent(packedBytes(path, spool)));
  } catch (error) {
    throw damaged(error);
  }
}

async function bunzip2(path: string, spool: Spool): Promise<string> {
  const { default: bunzip } = await import("seek-bzip");
  const packed = packedBytes(path, spool);
  const chunk = new Uint8Array(BZIP2_CHUNK_BYTES);
  let length = 0;
  try {
    return spool.writeSync((append) => {
      const writeByte = (byte: number): void => {
        chunk[length++] = byte;
        if (length < chunk.length) return;
        append(chunk);
        length = 0;
      };
      bunzip.decode(packed, { writeByte }, true);
      append(chunk.subarray(0, length));
    });
  } catch (error) {
    throw damaged(error);
  }
}

/** By the names that magic-bytes.js has for the formats. */
export const DECOMPRESSORS: Record<string, Decompressor> = { gz: gunzip, xz: unxz, bz2: bunzip2 };
