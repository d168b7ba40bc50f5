// Reads the files, from copies that cannot change meanwhile, and finds what earlier calls have written for them.
import { createReadStream, statSync } from "node:fs";
import { dirname } from "node:path";
import { type AnswerRow, readAnswers } from "@solveyard/answers";
import { Refusal } from "@solveyard/contracts";
import {
  nameOf,
  openCollection,
  type ReadEntry,
  type ReadOptions,
  type Source,
  type Spool,
  unreadable,
} from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import type { Target } from "./layout.ts";

/** A target whose `sources` are the copies, with the entries that they hold. */
export interface Output extends Target {
  entries: ReadEntry[];
  /** The permissions that all its files grant. */
  mode: number;
}

export async function copyOf(target: Target, spool: Spool, warn: ReadOptions["warn"]): Promise<Output> {
  const output: Output = { ...target, sources: [], entries: [], mode: -1 };
  for (const source of target.sources) {
    try {
      output.sources.push({ ...source, path: await spool.write(createReadStream(source.path)) });
      output.mode &= statSync(source.path).mode;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (source.required) throw unreadable(source.name, error);
      warn(`${unreadable(source.name, error).message}; it is skipped`);
    }
  }
  return output;
}

/** Gives all the entries, and hands each to the output of its file, or of the archive that holds its file. */
export async function readInto(outputs: Output[], options: ReadOptions): Promise<{ kind: Kind; entries: ReadEntry[] }> {
  const byName = new Map(outputs.flatMap((output) => output.sources.map((source) => [nameOf(source), output])));
  const sources = outputs.flatMap((output) => output.sources);
  const { kind, entries } = await openCollection(sources, { ...options, withPassage: true, withText: true });
  const all: ReadEntry[] = [];
  for (const entry of entries) {
    let name = entry.file;
    while (!byName.has(name) && dirname(name) !== name) name = dirname(name);
    const light = { ...entry, puzzle: null };
    byName.get(name)?.entries.push(light);
    all.push(light);
  }
  return { kind, entries: all };
}

/** What `read` finds in a file that may be missing, or may hold anything. */
async function foundIn<Item>(path: string, read: (sources: Source[]) => AsyncIterable<Item>): Promise<Item[]> {
  const items: Item[] = [];
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return items;
  try {
    for await (const item of read([{ name: path, path, required: true }])) items.push(item);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return items;
}

export function answersAt(path: string, kind: Kind, options: ReadOptions): Promise<AnswerRow[]> {
  return foundIn(path, (sources) => readAnswers(sources, kind, options));
}

/** Only an earlier output may be replaced among the inputs, and that has no puzzle but theirs. */
export async function checkIsEarlierOutput(path: string, entries: ReadEntry[], options: ReadOptions): Promise<void> {
  const hashes = new Set(entries.map(({ hash }) => hash));
  const held = await foundIn(path, async function* (sources): AsyncIterable<ReadEntry> {
    yield* (await openCollection(sources, options)).entries;
  });
  const own = held.find(({ hash }) => !hashes.has(hash));
  if (!own) return;
  const cause = `${path} lies among the inputs, and has a puzzle on line ${own.line} that would be lost`;
  throw new Refusal("invalid", `${cause}: remove the file, or name another --output`);
}
