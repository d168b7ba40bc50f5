import { klotski } from "@solveyard/klotski";
import { queens } from "@solveyard/queens";
import { sat } from "@solveyard/sat";
import { sokoban } from "@solveyard/sokoban";
import { type Kind, type Measure, Registry } from "@solveyard/solver";

/** Every puzzle kind. This list is the only place outside a kind's folder that names it. */
export const KINDS: readonly Kind[] = [sokoban, klotski, queens, sat];

/** Every measure that some kind has, in alphabetical order. A result has a field for each. */
export const MEASURES: readonly Measure[] = [...new Set(KINDS.flatMap((kind) => kind.measures ?? []))].sort();

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}

export const BUILT_IN = new Registry(KINDS);
