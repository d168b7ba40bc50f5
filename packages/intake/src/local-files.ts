// Opens the files that a user names on this machine, and keeps the temporary copies that this takes.

import { createReadStream, existsSync, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { MEGABYTE, Refusal, readLimits, type ServiceLimits } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import { type OpenCollection, openCollection, type ReadOptions } from "./read.ts";
import { type Source, sourcesAt, unreadable } from "./sources.ts";
import { Spool } from "./spool.ts";
import { openPipe } from "./table/piped.ts";
import type { Row, TableSchema } from "./table/row.ts";
import { unpackOne } from "./unpack.ts";

/** What a user may say about files of puzzles, where their content leaves a doubt. */
export type ReadHints = Pick<ReadOptions, "kind" | "notation" | "encoding" | "symbols">;

export class LocalFiles {
  private readonly spools: Spool[] = [];

  constructor(
    readonly registry: Registry,
    readonly warn: ReadOptions["warn"],
  ) {}

  get limits(): ServiceLimits {
    return readLimits(process.env);
  }

  /** For results and proofs, which may be far larger than any upload. */
  get anySize(): ServiceLimits {
    return { ...this.limits, uploadMb: Infinity };
  }

  spool(limits: ServiceLimits = this.limits): Spool {
    return this.spools[this.spools.push(new Spool(limits)) - 1];
  }

  /** Removes every copy, so whatever is read lazily must have been read. */
  close(): void {
    for (const spool of this.spools.splice(0)) spool.remove();
  }

  reading({ kind, notation, encoding, symbols }: ReadHints, limits = this.limits): ReadOptions {
    return {
      registry: this.registry,
      kind,
      notation,
      encoding,
      symbols,
      limits,
      spool: this.spool(limits),
      warn: this.warn,
    };
  }

  /** A path is a file, a folder, a pipe, or `-` for standard input. */
  async sources(paths: readonly string[]): Promise<Source[]> {
    const sources: Source[][] = [];
    let spool: Spool | undefined;
    for (const path of paths) {
      if (isPipe(path)) {
        spool ??= this.spool();
        sources.push([await copyOfStream(path, streamAt(path), spool)]);
      } else {
        sources.push(sourcesAt(path));
      }
    }
    if (sources.flat().length === 0) throw new Refusal("invalid", `found no file in ${paths.join(", ")}`);
    return sources.flat();
  }

  /** The rows of JSON Lines in UTF-8 on a pipe, as they arrive. Of anything else, its `sources`. */
  async rowsOrSources(path: string, schema: TableSchema, encoding?: string): Promise<AsyncIterable<Row[]> | Source[]> {
    if (!isPipe(path) || !/^(utf-?8)?$/i.test(encoding ?? "")) return this.sources([path]);
    const piped = await openPipe(streamAt(path), schema, this.limits.uploadMb * MEGABYTE).catch((error) => {
      throw unreadable(path, error);
    });
    return "batches" in piped ? piped.batches : [await copyOfStream(path, piped.bytes, this.spool())];
  }

  async collection(
    paths: readonly string[],
    hints: ReadHints,
    wanted: Pick<ReadOptions, "withText" | "withPassage"> = {},
  ): Promise<OpenCollection> {
    return openCollection(await this.sources(paths), { ...wanted, ...this.reading(hints) });
  }

  /** The path of the plain content of an input that is one thing. `what` names that, as in "a proof". */
  async unpacked(path: string, what: string): Promise<string> {
    const [file] = await this.sources([path]);
    if (!file.required) throw new Refusal("invalid", `${path} is a folder, and ${what} is one file`);
    return unpackOne(file, this.spool(this.anySize), this.anySize);
  }
}

/** A path that cannot be read is left to `sourcesAt`, which says why. */
function isPipe(path: string): boolean {
  if (path === "-") return true;
  const stats = existsSync(path) && statSync(path);
  return stats && !stats.isFile() && !stats.isDirectory();
}

function streamAt(path: string): Readable {
  return path === "-" ? process.stdin : createReadStream(path);
}

/** Readers pass over a file more than once, so what comes through a pipe is copied first. */
async function copyOfStream(name: string, bytes: AsyncIterable<Uint8Array>, spool: Spool): Promise<Source> {
  try {
    return { name, path: await spool.write(bytes), required: true };
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable(name, error);
  }
}
