import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import { describeLimit, Refusal, type ServiceLimits } from "@solveyard/contracts";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { compareNames, isLitter, type Source, unreadable } from "./sources.ts";
import { readChunks, type Spool } from "./spool.ts";

/** Enough for a zip of gzipped files inside another zip, and an end to an archive that holds itself. */
const MAX_NESTING = 4;
const HEAD_BYTES = 512;

/** Each packaging's signature, and where it stands in the file. */
const SIGNATURES = [
  ["gzip", 0, "\x1f\x8b"],
  ["zip", 0, "PK\x03\x04"],
  ["zip", 0, "PK\x05\x06"],
  ["tar", 257, "ustar\x00"],
  ["tar", 257, "ustar  \x00"],
  ["xz", 0, "\xfd7zXZ"],
  ["7z", 0, "7z\xbc\xaf"],
  ["bzip2", 4, "1AY&SY"],
] as const;

function packagingOf(path: string): string | undefined {
  const [head] = readChunks(path, HEAD_BYTES);
  const text = head?.toString("latin1") ?? "";
  return SIGNATURES.find(([, offset, signature]) => text.startsWith(signature, offset))?.[0];
}

export function tooManyFiles(limits: ServiceLimits): Refusal {
  return new Refusal("too-large", `the input holds more than ${describeLimit(limits, "files", "files")}`);
}

/** yauzl leaves checksums to its caller, and a changed byte would make another puzzle. */
async function* checked(content: AsyncIterable<Buffer>, expected: number): AsyncIterable<Buffer> {
  let checksum = 0;
  for await (const chunk of content) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== expected) throw new Error("it is damaged");
}

/** Opens archives and compressed files, by their content, into plain files. */
export class Unpacker {
  readonly files: Source[] = [];
  readonly warnings: string[] = [];
  private members = 0;

  constructor(
    private readonly spool: Spool,
    private readonly limits: ServiceLimits,
  ) {}

  add(source: Source): Promise<void> {
    return this.orSkip(source, () => this.open(source, 0));
  }

  /** A file that cannot be read costs that file alone, unless it was asked for by name. */
  private async orSkip(source: Omit<Source, "path">, open: () => Promise<void>): Promise<void> {
    try {
      await open();
    } catch (error) {
      if (error instanceof Refusal && error.reason === "too-large") throw error;
      const refusal = error instanceof Refusal ? error : unreadable(source.name, error);
      if (source.required) throw refusal;
      this.warnings.push(`${refusal.message}; it is skipped`);
    }
  }

  private async open(source: Source, depth: number): Promise<void> {
    const packaging = packagingOf(source.path);
    if (packaging === undefined) {
      // The spool counted the deeper files as it wrote them.
      if (depth === 0) this.spool.count(statSync(source.path).size);
      this.files.push(source);
    } else if (depth === MAX_NESTING) {
      throw new Refusal("too-large", `${source.name} is packed more than the limit of ${MAX_NESTING} times over`);
    } else if (packaging === "gzip") {
      // The reader of the last stream sees the pipeline's errors.
      const content = pipeline(createReadStream(source.path), createGunzip(), () => {});
      await this.open({ ...source, path: await this.spool.write(content) }, depth + 1);
    } else if (packaging === "zip") {
      await this.openZip(source, depth);
    } else {
      throw new Refusal("invalid", `${source.name} is a ${packaging} file: unpack it, or use zip or gzip`);
    }
  }

  private async openZip(source: Source, depth: number): Promise<void> {
    const zip = await yauzl.openPromise(source.path, { autoClose: false });
    try {
      for (const entry of await this.listZip(zip)) {
        const member = { name: `${source.name}/${entry.fileName}`, required: false };
        await this.orSkip(member, async () =>
          this.open({ ...member, path: await this.extract(zip, entry) }, depth + 1),
        );
      }
    } finally {
      zip.close();
    }
  }

  private async listZip(zip: ZipFile): Promise<Entry[]> {
    const entries: Entry[] = [];
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith("/") || entry.fileName.split("/").some(isLitter)) continue;
      if (++this.members > this.limits.files) throw tooManyFiles(this.limits);
      bytes += entry.uncompressedSize;
      this.spool.expect(bytes);
      entries.push(entry);
    }
    return entries.sort((a, b) => compareNames(a.fileName, b.fileName));
  }

  private async extract(zip: ZipFile, entry: Entry): Promise<string> {
    if (entry.isEncrypted()) throw new Error("it is encrypted");
    return this.spool.write(checked(await zip.openReadStreamPromise(entry), entry.crc32));
  }
}
