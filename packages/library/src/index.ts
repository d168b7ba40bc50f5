// The library: what the package `solveyard` exports.

import { BUILT_IN } from "@solveyard/built-in-kinds";
import type { Kind } from "@solveyard/solver";

export { attempt, textSource } from "@solveyard/solver";

export function findKind(name: string): Kind | undefined {
  return BUILT_IN.find(name);
}
