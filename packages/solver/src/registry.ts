import type { Kind, Measure } from "./core/kind.ts";
import { klotski } from "./klotski/index.ts";
import { queens } from "./queens/index.ts";
import { sat } from "./sat/index.ts";
import { sokoban } from "./sokoban/index.ts";

/** Every puzzle kind. This list is the only place outside a kind's folder that names it. */
export const KINDS: readonly Kind[] = [sokoban, klotski, queens, sat];

/** Every measure that some kind has, in alphabetical order. A result has a field for each. */
export const MEASURES: readonly Measure[] = [...new Set(KINDS.flatMap((kind) => kind.measures ?? []))].sort();

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
