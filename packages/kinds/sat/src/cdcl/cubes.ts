// Divides lookahead's tree among threads. Each begins under a cube, which is a few literals, and the cubes cover all
// assignments. They depend on the formula alone, so the threads agree on them with no message.
import type { Threads } from "@solveyard/solver";

/** This thread's path down a balanced tree, which has a leaf for each thread and a variable for each depth. */
export function cubeOf(literals: Int32Array, variables: number, { index, count }: Threads): number[] {
  const cube: number[] = [];
  let [place, leaves] = [index, count];
  for (const variable of busiestFirst(literals, variables)) {
    if (leaves === 1) break;
    const left = leaves >> 1;
    cube.push(place < left ? variable : -variable);
    [place, leaves] = place < left ? [place, left] : [place - left, leaves - left];
  }
  return cube;
}

/** A variable that is often there with each sign shrinks both halves of the tree, and about equally. */
function busiestFirst(literals: Int32Array, variables: number): number[] {
  const counts = new Int32Array(2 * variables + 1);
  for (const literal of literals) counts[variables + literal]++;
  const rarer = (variable: number): number => Math.min(counts[variables + variable], counts[variables - variable]);
  return Array.from({ length: variables }, (_, at) => at + 1).sort((first, second) => rarer(second) - rarer(first));
}
