// Makes the bytes of an output: a file's own bytes with solutions put in, or else an export.
import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { exportedPuzzle, printResults, resultFormat } from "@solveyard/export";
import { type Insertion, insertLines, openCollection, openTexts, type ReadOptions } from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import type { Output } from "./outputs.ts";
import type { Best } from "./passes.ts";

export interface Rendering {
  kind: Kind;
  format: string;
  /** For all the entries, in order. */
  results: readonly Best[];
  /** The same, as they stood before the passes. */
  before: readonly Best[];
  reading: ReadOptions;
}

function lineCount(text: string): number {
  return text.split("\n").length - 1;
}

/** For each entry, the lines that it gains, which may be none. Null if the format has no place for them. */
function insertionsOf({ entries }: Output, { kind, format, results }: Rendering): Insertion[] | null {
  const addition = kind.exportFormats?.find(({ name }) => name === format)?.addition;
  const insertions: Insertion[] = [];
  let lines = 0;
  for (const original of entries) {
    const { passage, body, position } = original;
    if (!addition || !passage) return null;
    const exported = exportedPuzzle(results[position - 1], body === null ? null : kind.load(body));
    insertions.push({ afterLine: lines + lineCount(passage.head), text: addition({ ...exported, original }) });
    lines += lineCount(passage.head) + lineCount(passage.tail);
  }
  return insertions;
}

/** Whether the bytes hold the same puzzles under the same titles, and each has gained just what was put in. */
async function readsBack(bytes: Buffer, output: Output, added: Insertion[], options: ReadOptions): Promise<boolean> {
  const path = options.spool.writeSync((append) => append(bytes));
  const read = [...(await openCollection([{ ...output.sources[0], path }], options)).entries];
  return (
    read.length === output.entries.length &&
    output.entries.every(
      ({ hash, title, solutions }, at) =>
        read[at].hash === hash &&
        read[at].title === title &&
        read[at].solutions.length === solutions.length + Number(added[at].text !== ""),
    )
  );
}

/** Null unless the output comes from one plain file that has a place for solutions. */
export async function withSolutions(output: Output, rendering: Rendering): Promise<Buffer | null> {
  const { kind, reading } = rendering;
  const insertions = output.sources.length === 1 ? insertionsOf(output, rendering) : null;
  if (!insertions) return null;
  const [{ path, encoding }] = await openTexts(output.sources, reading);
  if (path !== output.sources[0].path) return null;
  const added = insertions.filter(({ text }) => text !== "");
  const bytes = insertLines(readFileSync(path), encoding, added);
  if (added.length === 0) return bytes;
  return (await readsBack(bytes, output, insertions, { ...reading, kind: kind.name, encoding })) ? bytes : null;
}

export async function asExport(
  { entries }: Output,
  { kind, format: name, results, reading }: Rendering,
): Promise<Buffer> {
  const format = resultFormat(kind, name, { measures: reading.registry.measures });
  const rows = entries.map((original) => ({ result: results[original.position - 1], body: original.body, original }));
  return buffer(printResults(format, [rows]));
}
