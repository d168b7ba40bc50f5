// A vicinity is a set of arrangements of boxes that are close to those of a solution. The idea is Sébastien Gouëzel's.
// This file holds the set, neighbourhoods.ts fills it, and filtered-search.ts finds the shortest solution within it.
import { Random } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import type { Filter } from "./filtered-search.ts";

/** The filter has a word for each arrangement, which makes about one false positive in a hundred. */
const FEWEST_WORDS = 1 << 8;
const MOST_WORDS = 1 << 23;

/** The two bits of its word that stand for a hash. */
function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22));
}

/**
 * An arrangement is known by the exclusive or of its squares' `codes` (Zobrist hashing), and the set is a Bloom filter
 * over these hashes. So adding an arrangement costs a few instructions, far less than searching it. A false positive
 * only lets the search try a legal position that it need not have tried.
 */
export class Vicinity implements Filter {
  readonly codes: Int32Array;
  private words: Int32Array;
  private mask = 0;
  /** The hash of the position that the search is expanding. */
  private entered = 0;

  constructor(
    board: Board,
    private readonly effort: Effort,
  ) {
    const random = new Random(board.size);
    this.codes = Int32Array.from({ length: board.size }, () => random.int32());
    this.words = effort.budget.allocate(Int32Array, FEWEST_WORDS);
  }

  /** Empties the set, and makes room for about this many arrangements. */
  clear(expected: number): void {
    const { budget } = this.effort;
    let length = FEWEST_WORDS;
    while (length < expected && length < MOST_WORDS) length *= 2;
    if (length > this.words.length) this.words = budget.grow(this.words, length);
    this.words.fill(0, 0, length);
    this.mask = length - 1;
    this.effort.add(length >> 5);
  }

  hashOf(boxes: Int16Array): number {
    let hash = 0;
    for (let box = 0; box < boxes.length; box++) hash ^= this.codes[boxes[box]];
    return hash;
  }

  add(hash: number): void {
    this.words[hash & this.mask] |= bitsOf(hash);
  }

  enter(boxes: Int16Array): void {
    this.entered = this.hashOf(boxes);
  }

  admits(_box: number, from: number, to: number): boolean {
    const hash = this.entered ^ this.codes[from] ^ this.codes[to];
    const bits = bitsOf(hash);
    return (this.words[hash & this.mask] & bits) === bits;
  }
}
