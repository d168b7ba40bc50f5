// Opens archives and compressed files into plain files in the spool, within the limits on bytes, files and nesting.
import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { crc32 } from "node:zlib";
import { describeLimit, Refusal, type ServiceLimits } from "@solveyard/contracts";
import type { Entry, ZipFile } from "yauzl";
import { DECOMPRESSORS } from "./decompress.ts";
import { documentWith, NOT_READ, packagingOf } from "./packaging.ts";
import { compareNames, isLitter, type Source, unreadable } from "./sources.ts";
import type { Spool } from "./spool.ts";

/** Enough for a zip of gzipped files inside another zip, and an end to an archive that holds itself. */
const MAX_NESTING = 4;

type ZipMember = Omit<Source, "path"> & { entry: Entry };

/** A member's name is only a label, and never a path that is written to, so any name will do. */
function memberOf(archive: Source, name: string): Omit<Source, "path"> {
  return { name: `${archive.name}/${name.replace(/^(\.{0,2}\/)+/, "")}`, required: false };
}

function isWanted(name: string): boolean {
  return !name.endsWith("/") && !name.split("/").some(isLitter);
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
  /** Why each file that is skipped could not be read. */
  readonly faults: string[] = [];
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
      this.faults.push(refusal.message);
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
    } else if (packaging in DECOMPRESSORS) {
      const path = await DECOMPRESSORS[packaging](source.path, this.spool);
      await this.open({ ...source, path, fromParquet: packaging === "parquet" }, depth + 1);
    } else if (packaging === "zip") {
      await this.openZip(source, depth);
    } else if (packaging === "tar") {
      await this.openTar(source, depth);
    } else {
      throw new Refusal("invalid", `${source.name} is ${NOT_READ[packaging]}`);
    }
  }

  private countMember(): void {
    if (++this.members > this.limits.files) throw tooManyFiles(this.limits);
  }

  private async openTar(source: Source, depth: number): Promise<void> {
    const { extract } = await import("tar-stream");
    // The members take no more bytes than the archive, which is not to be counted twice.
    if (depth > 0) this.spool.discount(statSync(source.path).size);
    const archive = extract();
    // The loop below sees the pipeline's errors.
    pipeline(createReadStream(source.path), archive, () => {});
    const members: Source[] = [];
    for await (const entry of archive) {
      const { name, type, size = 0 } = entry.header;
      const member = memberOf(source, name);
      const wanted = type !== "directory" && isWanted(name);
      if (wanted) this.countMember();
      if (wanted && (type === "file" || type === "contiguous-file")) {
        this.spool.expect(size);
        members.push({ ...member, path: await this.spool.write(entry as AsyncIterable<Uint8Array>) });
      } else {
        if (wanted) this.faults.push(`${member.name} is a link or a special file`);
        entry.resume();
      }
    }
    for (const member of members.sort((a, b) => compareNames(a.name, b.name))) {
      await this.orSkip(member, () => this.open(member, depth + 1));
    }
  }

  private async openZip(source: Source, depth: number): Promise<void> {
    const { openPromise } = await import("yauzl");
    // Where yauzl decodes the names itself, one that it would not write to disk fails the whole archive.
    const zip = await openPromise(source.path, { autoClose: false, decodeStrings: false });
    try {
      for (const { entry, ...member } of await this.listZip(source, zip)) {
        await this.orSkip(member, async () =>
          this.open({ ...member, path: await this.extract(zip, entry) }, depth + 1),
        );
      }
    } finally {
      zip.close();
    }
  }

  private async listZip(source: Source, zip: ZipFile): Promise<ZipMember[]> {
    const { getFileNameLowLevel } = await import("yauzl");
    const listed: ZipMember[] = [];
    let bytes = 0;
    for await (const entry of zip.eachEntry()) {
      const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      if (!isWanted(name)) continue;
      this.countMember();
      bytes += entry.uncompressedSize;
      this.spool.expect(bytes);
      listed.push({ ...memberOf(source, name), entry });
    }
    const document = documentWith(listed);
    if (document) throw new Refusal("invalid", `${source.name} is ${document}`);
    return listed.sort((a, b) => compareNames(a.name, b.name));
  }

  private async extract(zip: ZipFile, entry: Entry): Promise<string> {
    if (entry.isEncrypted()) throw new Error("it is encrypted");
    return this.spool.write(checked(await zip.openReadStreamPromise(entry), entry.crc32));
  }
}

/** The path of a file's plain content, for an input that is one thing, such as a proof. */
export async function unpackOne(source: Source, spool: Spool, limits: ServiceLimits): Promise<string> {
  const unpacker = new Unpacker(spool, limits);
  await unpacker.add(source);
  const { files, faults } = unpacker;
  if (files.length === 1) return files[0].path;
  throw new Refusal("invalid", faults[0] ?? `${source.name} holds ${files.length} files, where one is expected`);
}
