// A position as a key for `StateTable`: the player's square in word 0, then a bit for each floor square with a box.
import type { Board } from "./board.ts";

export function keyWords(board: Board): number {
  return 1 + ((board.size + 31) >> 5);
}

export function keyOf(board: Board, boxes: Iterable<number>, player: number): Int32Array {
  const key = new Int32Array(keyWords(board));
  key[0] = player;
  for (const square of boxes) toggleBox(key, square);
  return key;
}

export function toggleBox(key: Int32Array, square: number): void {
  key[1 + (square >> 5)] ^= 1 << square;
}

/** Flips a square in a bare set of squares, which has no word for the player. */
export function toggleBit(bits: Int32Array, square: number): void {
  bits[square >> 5] ^= 1 << square;
}

/** Lists the squares of a key's boxes in rising order, and returns their number. */
export function readBoxes(key: Int32Array, into: Int16Array): number {
  let count = 0;
  for (let word = 1; word < key.length; word++) {
    for (let bits = key[word]; bits !== 0; bits &= bits - 1) into[count++] = word * 32 - 1 - Math.clz32(bits & -bits);
  }
  return count;
}
