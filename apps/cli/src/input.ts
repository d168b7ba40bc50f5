// What the commands that read puzzles share: their flags, and the way from the paths that a user gives to puzzles.
import { createReadStream, statSync } from "node:fs";
import { Refusal, readLimits } from "@solveyard/contracts";
import {
  type OpenCollection,
  openCollection,
  type ReadEntry,
  type Source,
  Spool,
  sourcesAt,
  unreadable,
} from "@solveyard/intake";
import { type Kind, type Options, type ReadSettings, resolveOptions } from "@solveyard/solver";
import type { Command } from "commander";
import { registry } from "./registry.ts";
import { warn } from "./terminal.ts";
import { plural } from "./words.ts";

/** A spool that is removed when the command ends. */
export function openSpool(limits = readLimits(process.env)): Spool {
  const spool = new Spool(limits);
  process.on("exit", () => spool.remove());
  return spool;
}

/** Readers pass over a file more than once, so what comes through a pipe is copied first. */
async function copyOfStream(name: string, spool: Spool): Promise<Source> {
  try {
    return { name, path: await spool.write(name === "-" ? process.stdin : createReadStream(name)), required: true };
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable(name, error);
  }
}

export async function sourcesOf(paths: readonly string[]): Promise<Source[]> {
  const sources: Source[][] = [];
  let spool: Spool | undefined;
  for (const path of paths) {
    const found = path === "-" ? null : sourcesAt(path);
    if (found && (statSync(path).isFile() || statSync(path).isDirectory())) {
      sources.push(found);
    } else {
      spool ??= openSpool();
      sources.push([await copyOfStream(path, spool)]);
    }
  }
  if (sources.flat().length === 0) throw new Refusal("invalid", `found no file in ${paths.join(", ")}`);
  return sources.flat();
}

export interface InputFlags {
  kind?: string | undefined;
  notation?: string | undefined;
  encoding?: string | undefined;
  symbols?: string | undefined;
}

/** Adds the flags that say how to read files. Every command that reads puzzles has them. */
export function addInputFlags(command: Command): Command {
  return command
    .option("--kind <kind>", "the kind of puzzle, where the content leaves a doubt")
    .option("--notation <name>", "the files' notation, such as arrows or dimacs, where the content leaves a doubt")
    .option("--encoding <name>", "the files' encoding, such as gbk or windows-1251")
    .option("--symbols <square=symbol,...>", "the symbols that the files have for squares, such as wall=X,box=*");
}

export async function readFiles(
  paths: readonly string[],
  flags: InputFlags | string | undefined,
  wanted: Pick<ReadSettings, "withText" | "withPassage"> = {},
): Promise<OpenCollection> {
  const { kind, notation, encoding, symbols }: InputFlags = typeof flags === "object" ? flags : { kind: flags };
  const sources = await sourcesOf(paths);
  const limits = readLimits(process.env);
  return openCollection(sources, {
    ...wanted,
    registry,
    kind,
    notation,
    encoding,
    symbols,
    limits,
    spool: openSpool(),
    warn,
  });
}

export interface PuzzleFlags extends InputFlags {
  index: number;
  option?: Options;
}

/** The options, checked against those of any of the kind's solvers. */
export function optionsOf(kind: Kind, given: Options | undefined): Options {
  const specs = new Map(kind.solvers.flatMap((solver) => solver.options).map((spec) => [spec.name, spec]));
  const resolved = resolveOptions([...specs.values()], given ?? {});
  if ("message" in resolved) throw new Refusal("invalid", resolved.message);
  return resolved.options;
}

/** The one puzzle that the flags pick, and the options for it. */
export async function readPuzzle(
  path: string,
  flags: PuzzleFlags,
): Promise<{ kind: Kind; entry: ReadEntry; options: Options }> {
  const { kind, entries } = await readFiles([path], flags);
  const options = optionsOf(kind, flags.option);
  let count = 0;
  for (const entry of entries) if (++count === flags.index) return { kind, entry, options };
  throw new Refusal("invalid", `there is no puzzle ${flags.index}: ${path} holds ${plural(count, "puzzle")}`);
}
