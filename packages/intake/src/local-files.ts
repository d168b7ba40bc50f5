// Opens the files that a user names on this machine, and keeps the temporary copies that this takes.

import { createReadStream, statSync } from "node:fs";
import { Refusal, readLimits, type ServiceLimits } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import { type OpenCollection, openCollection, type ReadOptions } from "./read.ts";
import { type Source, sourcesAt, unreadable } from "./sources.ts";
import { Spool } from "./spool.ts";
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
      const found = path === "-" ? null : sourcesAt(path);
      if (found && (statSync(path).isFile() || statSync(path).isDirectory())) {
        sources.push(found);
      } else {
        spool ??= this.spool();
        sources.push([await copyOfStream(path, spool)]);
      }
    }
    if (sources.flat().length === 0) throw new Refusal("invalid", `found no file in ${paths.join(", ")}`);
    return sources.flat();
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

/** Readers pass over a file more than once, so what comes through a pipe is copied first. */
async function copyOfStream(name: string, spool: Spool): Promise<Source> {
  try {
    return { name, path: await spool.write(name === "-" ? process.stdin : createReadStream(name)), required: true };
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable(name, error);
  }
}
