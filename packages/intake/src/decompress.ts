// Decompresses gzip, xz, bzip2 and Parquet files into the spool, which stops any that would grow past the upload limit.
// The libraries for the rarer formats are loaded when a file needs them.
/// <reference path="./seek-bzip.d.ts" />
import { createReadStream, readFileSync, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@solveyard/contracts";
import type { Spool } from "./spool.ts";
import { unpackParquet } from "./table/parquet.ts";
import { unsupportedInXz } from "./xz-support.ts";

/** Gives the path of the decompressed file. */
type Decompressor = (path: string, spool: Spool) => Promise<string>;

const XZ_MAGIC = Buffer.from("\xfd7zXZ\0", "latin1");
const BZIP2_CHUNK_BYTES = 64 * 1024;

function packedBytes(path: string, spool: Spool): Buffer<ArrayBuffer> {
  spool.expect(statSync(path).size);
  return readFileSync(path);
}

/** The libraries' own messages are codes that tell a user nothing. */
function damaged(error: unknown, cause = "it is damaged"): unknown {
  return error instanceof Refusal || (error as NodeJS.ErrnoException).syscall ? error : new Error(cause);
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
  const packed = packedBytes(path, spool);
  try {
    return await spool.write(xzContent(packed));
  } catch (error) {
    const feature = unsupportedInXz(packed);
    if (feature === null) throw damaged(error);
    throw damaged(error, `xz with ${feature} is not supported: unpack it, or pack it with xz's default settings`);
  }
}

/** Tapes and `dd` pad a file with zeros. A stream may end in zeros of its own, so they can still be read. */
function bzip2Input(packed: Buffer): import("seek-bzip").Input {
  const end = packed.findLastIndex((byte) => byte !== 0) + 1;
  let at = 0;
  return {
    eof: () => at >= end,
    readByte: () => packed.readUInt8(at++),
    read(target, offset, length): number {
      const copied = packed.copy(target, offset, at, at + length);
      at += copied;
      return copied;
    },
  };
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
      bunzip.decode(bzip2Input(packed), { writeByte }, true);
      append(chunk.subarray(0, length));
    });
  } catch (error) {
    throw damaged(error);
  }
}

async function unparquet(path: string, spool: Spool): Promise<string> {
  try {
    return await unpackParquet(path, spool);
  } catch (error) {
    throw damaged(error, `it is Parquet that is damaged, cut short or not supported (${(error as Error).message})`);
  }
}

/** By the names that magic-bytes.js has for the formats. */
export const DECOMPRESSORS: Record<string, Decompressor> = { gz: gunzip, xz: unxz, bz2: bunzip2, parquet: unparquet };
