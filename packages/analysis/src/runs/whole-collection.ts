// A file of grades answers for its whole collection, but names only the puzzles that have a row. The others are known
// by their number alone, until another file of the same collection names them.
import { Refusal } from "@solveyard/contracts";
import { plural } from "../text/words.ts";
import type { FileRun } from "./result-file.ts";
import { SampleTable } from "./samples.ts";

/** Gives the puzzles that only `other` names to the unnamed positions of `file`, unless their collections differ. */
function nameUnanswered(file: FileRun, other: FileRun): void {
  const unnamed = file.table.size - file.puzzles.length;
  if (unnamed === 0) return;
  const strangers = other.puzzles.filter(({ hash }) => !file.positionOfHash.has(hash));
  const taken = new Set(file.puzzles.map(({ position }) => position));
  const sizesDiffer = other.table instanceof SampleTable && other.table.size !== file.table.size;
  if (sizesDiffer || strangers.length > unnamed || strangers.some(({ position }) => taken.has(position))) {
    throw new Refusal(
      "invalid",
      `${file.run.id} has no row for ${plural(unnamed, "puzzle")} of its collection, and ${other.run.id} is of another ` +
        "collection, so it is not known which puzzles they share. Make both from the same files of puzzles",
    );
  }
  for (const puzzle of strangers) file.positionOfHash.set(puzzle.hash, file.puzzles.push(puzzle));
}

/** For each position of `head`, the position of the same puzzle in `base`, or 0. Each file learns names from the other. */
export function filePartners(base: FileRun, head: FileRun): Int32Array {
  const partners = new Int32Array(head.table.size + 1);
  if (base.run.kind !== head.run.kind) return partners;
  nameUnanswered(head, base);
  nameUnanswered(base, head);
  for (const [hash, position] of head.positionOfHash) partners[position] = base.positionOfHash.get(hash) ?? 0;
  // Neither file has a row for the rest, so any pairing of them is right.
  let partner = base.puzzles.length;
  for (let position = head.puzzles.length + 1; position <= head.table.size && partner < base.table.size; position++) {
    partners[position] = ++partner;
  }
  return partners;
}
