import type { Kind } from "./core/kind.ts";
import { klotski } from "./klotski/index.ts";
import { queens } from "./queens/index.ts";
import { sat } from "./sat/index.ts";
import { sokoban } from "./sokoban/index.ts";

/** Every puzzle kind. This list is the only place outside a kind's folder that names it. */
export const KINDS: readonly Kind[] = [sokoban, klotski, queens, sat];

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
