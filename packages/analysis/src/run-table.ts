import { MEASURES } from "@solveyard/contracts";
import { reduceStandings, type Standing } from "./standing.ts";
import { PUZZLES_PER_STEP, type Steps } from "./steps.ts";

/** A code is an index here. Code 0 is a position that the run does not cover. */
const STATUSES = [null, "solved", "unsolvable", "gave-up", "error", "cancelled", "pending"] as const;
const LIMITS = [null, "time", "memory", "states"] as const;
const CLAIMS = [null, ...MEASURES] as const;

const LIMIT_SHIFT = 3;
const CLAIM_SHIFT = 5;
const STATUS_MASK = 7;
const PAIR_MASK = 3;
const WAVERS = 1 << 7;
const EVER_SOLVED = 1 << 8;
const EVER_UNSOLVABLE = 1 << 9;

/** A puzzle with more copies than this is judged by its first ones and by any that says something new. */
const MOST_COPIES = 1000;

function orNull(stored: number): number | null {
  return Number.isNaN(stored) ? null : stored;
}

/** A run's standings by position in its collection, at 30 bytes each. NaN stands for null. */
export class RunTable {
  private readonly codes: Uint16Array;
  private readonly cpuMs: Float64Array;
  private readonly explored: Float64Array;
  /** Exact up to 16 million, and a median's half too up to 8 million. */
  private readonly lengths: Float32Array;

  /** Positions run from 1 to `size`. */
  constructor(readonly size: number) {
    this.codes = new Uint16Array(size + 1);
    this.cpuMs = new Float64Array(size + 1);
    this.explored = new Float64Array(size + 1);
    this.lengths = new Float32Array((size + 1) * MEASURES.length);
  }

  has(position: number): boolean {
    return this.codes[position] !== 0;
  }

  remove(position: number): void {
    this.codes[position] = 0;
  }

  set(position: number, standing: Standing): void {
    this.codes[position] =
      Math.max(0, (STATUSES as readonly unknown[]).indexOf(standing.status)) |
      (LIMITS.indexOf(standing.limit) << LIMIT_SHIFT) |
      (CLAIMS.indexOf(standing.optimal) << CLAIM_SHIFT) |
      (standing.wavers ? WAVERS : 0) |
      (standing.everSolved ? EVER_SOLVED : 0) |
      (standing.everUnsolvable ? EVER_UNSOLVABLE : 0);
    this.cpuMs[position] = standing.cpuMs ?? Number.NaN;
    this.explored[position] = standing.explored ?? Number.NaN;
    const at = position * MEASURES.length;
    this.lengths[at] = standing.pushes ?? Number.NaN;
    this.lengths[at + 1] = standing.moves ?? Number.NaN;
    this.lengths[at + 2] = standing.steps ?? Number.NaN;
  }

  /** Null for position 0 too, which pairs use for a missing side. */
  get(position: number): Standing | null {
    const code = this.codes[position];
    const status = STATUSES[code & STATUS_MASK];
    if (!status) return null;
    const at = position * MEASURES.length;
    return {
      status,
      limit: LIMITS[(code >> LIMIT_SHIFT) & PAIR_MASK],
      moves: orNull(this.lengths[at + 1]),
      pushes: orNull(this.lengths[at]),
      steps: orNull(this.lengths[at + 2]),
      optimal: CLAIMS[(code >> CLAIM_SHIFT) & PAIR_MASK],
      explored: orNull(this.explored[position]),
      cpuMs: orNull(this.cpuMs[position]),
      wavers: (code & WAVERS) !== 0,
      everSolved: (code & EVER_SOLVED) !== 0,
      everUnsolvable: (code & EVER_UNSOLVABLE) !== 0,
    };
  }

  /**
   * Treats a puzzle's duplicates as further repeats, and leaves one standing at its first position.
   * `nextCopy` links each position to the next with the same hash, or holds 0.
   */
  *foldDuplicates(nextCopy: Int32Array): Steps<void> {
    const folded = new Uint8Array(this.size + 1);
    let visited = 0;
    for (let first = 1; first <= this.size; first++) {
      if (nextCopy[first] === 0 || folded[first]) continue;
      const copies: Standing[] = [];
      const seen = new Set<number>();
      for (let position = first; position !== 0; position = nextCopy[position]) {
        const code = this.codes[position];
        const standing = copies.length < MOST_COPIES || !seen.has(code) ? this.get(position) : null;
        if (standing) copies.push(standing);
        seen.add(code);
        folded[position] = 1;
        this.remove(position);
        if (++visited % PUZZLES_PER_STEP === 0) yield;
      }
      if (copies.length > 0) this.set(first, reduceStandings(copies));
    }
  }
}
