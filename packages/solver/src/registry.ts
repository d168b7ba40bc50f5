import type { Kind } from "./core/kind.ts";

/** Every puzzle kind. This list is the only place outside a kind's folder that names it. */
export const KINDS: readonly Kind[] = [];

export function findKind(name: string): Kind | undefined {
  return KINDS.find((kind) => kind.name === name);
}
