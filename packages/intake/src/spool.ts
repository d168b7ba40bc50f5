// Keeps uploads and unpacked files on disk, so that their size costs no memory.
import { closeSync, createWriteStream, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { describeLimit, MEGABYTE, Refusal, type ServiceLimits } from "@solveyard/contracts";
import { temporaryPrefix } from "./leftovers.ts";

/** A temporary folder that keeps streams out of memory, and counts their bytes against the upload limit. */
export class Spool {
  readonly folder: string;
  private bytes = 0;
  private files = 0;

  constructor(
    private readonly limits: ServiceLimits,
    parent = tmpdir(),
  ) {
    this.folder = mkdtempSync(temporaryPrefix(parent, "input"));
  }

  /** Refuses input that these further bytes would take past the limit. */
  expect(bytes: number): void {
    if (this.bytes + bytes <= this.limits.uploadMb * MEGABYTE) return;
    const limit = describeLimit(this.limits, "uploadMb", "MB after decompression");
    throw new Refusal("too-large", `the input is larger than ${limit}`);
  }

  count(bytes: number): void {
    this.expect(bytes);
    this.bytes += bytes;
  }

  /** Takes back the bytes of a file whose content is about to be counted again, as the files inside it. */
  discount(bytes: number): void {
    this.bytes -= bytes;
  }

  /** Gives the path of a copy. */
  async write(content: AsyncIterable<Uint8Array>): Promise<string> {
    const path = this.nextPath();
    await pipeline(this.counted(content), createWriteStream(path));
    return path;
  }

  /** Gives the path of a file that holds all that `fill` appends. */
  writeSync(fill: (append: (chunk: Uint8Array) => void) => void): string {
    const path = this.nextPath();
    const file = openSync(path, "w");
    try {
      fill((chunk) => {
        this.count(chunk.length);
        writeFileSync(file, chunk);
      });
    } finally {
      closeSync(file);
    }
    return path;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private nextPath(): string {
    return join(this.folder, String(this.files++));
  }

  private async *counted(content: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of content) {
      this.count(chunk.length);
      yield chunk;
    }
  }
}
