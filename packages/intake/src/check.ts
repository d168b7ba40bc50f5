// Says of each puzzle of a collection whether it is valid, what its facts are, and which earlier one it repeats or resembles.
import type { Entry } from "@solveyard/contracts";
import { DuplicateFinder } from "./duplicates.ts";
import { type OpenCollection, shapeOf } from "./read.ts";

export interface Checked extends Entry {
  /** In a kind that has no shapes, a puzzle looks only like itself, so this is its hash. */
  shape: string | null;
  /** The position of the first puzzle with this shape, unless this is that one or a duplicate. */
  sameShapeAs: number | null;
  /** Only on request. */
  drawing?: string | null;
}

export function* checkCollection({ kind, entries }: OpenCollection, draw = false): Iterable<Checked> {
  const [hashes, shapes] = [new DuplicateFinder(), new DuplicateFinder()];
  for (const { file, index, position, line, title, notation, message, warnings, hash, puzzle } of entries) {
    const valid = hash !== null;
    const shape = valid ? (shapeOf(kind, puzzle) ?? hash) : null;
    const duplicateOf = valid ? hashes.firstOf(hash, position) : null;
    const sameShapeAs = shape !== null && duplicateOf === null ? shapes.firstOf(shape, position) : null;
    const facts = valid ? kind.facts(puzzle) : {};
    const entry = { file, index, position, line, title, kind: kind.name, notation, valid, message, warnings, hash };
    const checked: Checked = Object.assign(entry, { shape, facts, duplicateOf, sameShapeAs });
    if (draw) checked.drawing = valid ? kind.draw(puzzle, null) : null;
    yield checked;
  }
}
