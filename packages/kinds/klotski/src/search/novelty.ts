// The novelty test of width-based search (Lipovetzky and Geffner). A layout is novel if it has two pieces in places that
// no earlier layout had together, with the target where it is now. Most layouts of a sliding-block puzzle only
// recombine shuffles in separate corners of the board, and none of those is novel.
import type { Budget } from "@solveyard/solver";
import { type Places, TARGET } from "./places.ts";

const MOST_WORDS_IN_ROW = 256;
const MOST_WORDS = 1 << 24;
const MEMORY_SHARE = 0.1;

/**
 * The pairs that have been seen, as a row of bits for each place of the target and place of one piece, with a bit for
 * each place of the other. On a board too large for that, rows and bits are shared. Some novel layouts then count as
 * old, which delays them but does not lose them.
 */
export class Novelty {
  private readonly bits: Int32Array;
  private readonly placeCount: number;
  private readonly rowCount: number;
  /** A power of two. */
  private readonly rowWords: number;

  constructor(
    { cells, groups }: Places,
    private readonly budget: Budget,
  ) {
    this.placeCount = cells.length;
    this.rowWords = Math.min(1 << (32 - Math.clz32(cells.length >> 5)), MOST_WORDS_IN_ROW);
    const words = Math.min(MOST_WORDS, (budget.limits.memoryBytes * MEMORY_SHARE) / Int32Array.BYTES_PER_ELEMENT);
    this.rowCount = Math.min(groups[TARGET].size * cells.length, Math.ceil(words / this.rowWords));
    this.bits = budget.allocate(Int32Array, this.rowCount * this.rowWords);
  }

  /** Records the pairs that the piece which has just moved makes, and returns whether any of them is new. */
  add(layout: Int32Array, moved: number): boolean {
    const { bits } = this;
    const wordMask = this.rowWords - 1;
    const place = layout[moved];
    const row = this.rowOf(layout[TARGET], place);
    let isNovel = false;
    for (let piece = 0; piece < layout.length; piece++) {
      const other = layout[piece];
      if (bits[row + ((other >> 5) & wordMask)] & (1 << other)) continue;
      bits[row + ((other >> 5) & wordMask)] |= 1 << other;
      bits[this.rowOf(layout[TARGET], other) + ((place >> 5) & wordMask)] |= 1 << place;
      isNovel = true;
    }
    return isNovel;
  }

  clear(): void {
    this.bits.fill(0);
    this.budget.work(this.bits.length >> 6);
  }

  private rowOf(target: number, place: number): number {
    return ((target * this.placeCount + place) % this.rowCount) * this.rowWords;
  }
}
