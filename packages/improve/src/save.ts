// Puts an output in its place. An input is only ever replaced by its own bytes with solutions among them.
import { readFileSync } from "node:fs";
import { Refusal } from "@solveyard/contracts";
import { besideOf } from "./layout.ts";
import { answersAt, type Output } from "./outputs.ts";
import { bytesAt, overwrite } from "./overwrite.ts";
import { asExport, type Rendering, withSolutions } from "./render.ts";

export interface Saved {
  path: string;
  /** False if the file had all the results already. */
  changed: boolean;
  /** Why the results are not where they were asked for. */
  reason?: string;
}

/** A table has timings, which differ from call to call. It is left as it is while its answers stay the same. */
async function hasSameAnswers(path: string, { entries }: Output, rendering: Rendering): Promise<boolean> {
  const { kind, results, reading } = rendering;
  const rows = await answersAt(path, kind, reading);
  return (
    rows.length === entries.length &&
    rows.every((row, at) => {
      const { hash, status, solution } = results[entries[at].position - 1];
      return "status" in row && row.status === status && (row.hash ?? null) === hash && row.solution === solution;
    })
  );
}

async function saveExport(path: string, output: Output, rendering: Rendering): Promise<Saved> {
  if (await hasSameAnswers(path, output, rendering)) return { path, changed: false };
  return { path, changed: overwrite(path, await asExport(output, rendering), output.mode) };
}

/** Gives the reason if the file has to be left alone. */
function writeBack(path: string, bytes: Buffer, { sources: [copy] }: Output): Saved | string {
  const [read, present] = [readFileSync(copy.path), bytesAt(path)];
  if (bytes.equals(read) || present?.equals(bytes)) return { path, changed: false };
  if (!present?.equals(read)) return `${path} has changed since it was read, so it is left alone`;
  try {
    return { path, changed: overwrite(path, bytes) };
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Whether a file among the inputs is no table of results, and has a line that neither this output nor the last would have. */
async function hasOwnText(path: string, output: Output, rendering: Rendering): Promise<boolean> {
  const present = bytesAt(path);
  if (!present || !output.amongInputs || output.mirrors) return false;
  for (const results of [rendering.before, rendering.results]) {
    const then = { ...rendering, results };
    if (keepsLines((await withSolutions(output, then)) ?? (await asExport(output, then)), present)) return false;
  }
  const [row] = await answersAt(path, rendering.kind, rendering.reading);
  return !(row && "status" in row && row.status);
}

export async function save(path: string, output: Output, rendering: Rendering): Promise<Saved> {
  const bytes = await withSolutions(output, rendering);
  const beside = besideOf(path, rendering.format);
  if (await hasOwnText(path, output, rendering)) {
    const changed = overwrite(beside, bytes ?? (await asExport(output, rendering)), output.mode);
    return {
      path: beside,
      changed,
      reason: `${path} is among the inputs and has text of its own, so it is left alone`,
    };
  }
  if (!bytes) {
    // An input that came through a pipe is known only by its bytes.
    const present = bytesAt(path);
    const isInput = output.mirrors || output.sources.some((copy) => present?.equals(readFileSync(copy.path)));
    if (!isInput) return saveExport(path, output, rendering);
    const reason = `${output.mirrors ? output.sources[0].name : path} has no place for these results, so it is left alone`;
    return { ...(await saveExport(beside, output, rendering)), reason };
  }
  if (!output.inPlace) return { path, changed: overwrite(path, bytes, output.mode) };
  const outcome = writeBack(path, bytes, output);
  if (typeof outcome !== "string") return outcome;
  return { path: beside, changed: overwrite(beside, bytes, output.mode), reason: outcome };
}

/** Whether all the lines of `old` stand in `bytes`, in their order and byte for byte. */
function keepsLines(bytes: Buffer, old: Buffer): boolean {
  const wanted = old.toString("latin1").split("\n").filter(Boolean);
  let found = 0;
  for (const line of bytes.toString("latin1").split("\n")) if (line === wanted[found]) found++;
  return found === wanted.length;
}

/** A file may be the author's original, so it is replaced only if it loses no line, or is just the `earlier` export. */
export function saveServerExport(path: string, format: string, bytes: Buffer, earlier: Buffer | null): Saved {
  const present = bytesAt(path);
  if (!present || earlier?.equals(present) || keepsLines(bytes, present))
    return { path, changed: overwrite(path, bytes) };
  const beside = besideOf(path, format);
  const reason = `${path} has text that the server's export would not keep, so it is left alone`;
  return { path: beside, changed: overwrite(beside, bytes), reason };
}
