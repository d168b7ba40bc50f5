// The table of results that every comparison and report starts from, whether the store or a file filled it.

import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";
import { type PuzzleScore, reduceScores } from "./score.ts";

/** A code is an index here. Code 0 is a position that the run does not cover. */
const STATUSES = [
  null,
  "solved",
  "unsolvable",
  "gave-up",
  "error",
  "cancelled",
  "pending",
  "rejected",
  "unmeasured",
  "refuted",
  "failed",
] as const;
const LIMITS = [null, "time", "memory", "states"] as const;
const EVIDENCES = [null, "checked", "searched", "claimed"] as const;

// From its lowest bit up, a code holds the status, the limit, three flags, the evidence, and the claimed measure's index plus 1.
const STATUS_MASK = 15;
const LIMIT_SHIFT = 4;
const LIMIT_MASK = 3;
const REPEATS_DISAGREE = 1 << 6;
const EVER_SOLVED = 1 << 7;
const EVER_UNSOLVABLE = 1 << 8;
const EVIDENCE_SHIFT = 9;
const EVIDENCE_MASK = 3;
const CLAIM_SHIFT = 11;

/** A puzzle with more copies than this is judged by its first ones and by any that says something new. */
const MOST_COPIES = 1000;

function orNull(stored: number): number | null {
  return Number.isNaN(stored) ? null : stored;
}

/** A run's scores by position in its collection, at 18 bytes each and 4 more for each measure. NaN stands for null. */
export class RunTable {
  private readonly codes: Uint16Array;
  private readonly cpuMs: Float64Array;
  private readonly explored: Float64Array;
  /** One column for each measure. Exact up to 16 million, and a median's half too up to 8 million. */
  private readonly lengths: Float32Array[];

  /** Positions run from 1 to `size`. */
  constructor(
    readonly size: number,
    measureCount: number,
  ) {
    this.codes = new Uint16Array(size + 1);
    this.cpuMs = new Float64Array(size + 1);
    this.explored = new Float64Array(size + 1);
    this.lengths = Array.from({ length: measureCount }, () => new Float32Array(size + 1));
  }

  has(position: number): boolean {
    return this.codes[position] !== 0;
  }

  remove(position: number): void {
    this.codes[position] = 0;
  }

  /** Records that some other run holds a checked solution, which refutes a claim that the puzzle has none. */
  markSolvable(position: number): void {
    if (this.has(position)) this.codes[position] |= EVER_SOLVED;
  }

  /** Takes all the results of one position. */
  setResults(position: number, results: PuzzleScore[]): void {
    this.set(position, this.reduce(results));
  }

  protected reduce(results: PuzzleScore[]): PuzzleScore {
    return reduceScores(results);
  }

  /** An invalid puzzle has no code, so it stays out of the table. */
  set(position: number, score: PuzzleScore): void {
    const status = (STATUSES as readonly unknown[]).indexOf(score.status);
    if (status < 0) return;
    this.codes[position] =
      status |
      (LIMITS.indexOf(score.limit) << LIMIT_SHIFT) |
      (score.repeatsDisagree ? REPEATS_DISAGREE : 0) |
      (score.everSolved ? EVER_SOLVED : 0) |
      (score.everUnsolvable ? EVER_UNSOLVABLE : 0) |
      (EVIDENCES.indexOf(score.evidence) << EVIDENCE_SHIFT) |
      (((score.optimal ?? -1) + 1) << CLAIM_SHIFT);
    this.cpuMs[position] = score.cpuMs ?? Number.NaN;
    this.explored[position] = score.explored ?? Number.NaN;
    for (const [measure, column] of this.lengths.entries()) column[position] = score.lengths[measure] ?? Number.NaN;
  }

  /** Null for position 0 too, which pairs use for a missing side. */
  get(position: number): PuzzleScore | null {
    const code = this.codes[position];
    const status = STATUSES[code & STATUS_MASK];
    if (!status) return null;
    const claim = code >> CLAIM_SHIFT;
    return {
      status,
      limit: LIMITS[(code >> LIMIT_SHIFT) & LIMIT_MASK],
      evidence: EVIDENCES[(code >> EVIDENCE_SHIFT) & EVIDENCE_MASK],
      lengths: this.lengths.map((column) => orNull(column[position])),
      optimal: claim === 0 ? null : claim - 1,
      explored: orNull(this.explored[position]),
      cpuMs: orNull(this.cpuMs[position]),
      repeatsDisagree: (code & REPEATS_DISAGREE) !== 0,
      everSolved: (code & EVER_SOLVED) !== 0,
      everUnsolvable: (code & EVER_UNSOLVABLE) !== 0,
    };
  }

  /**
   * Treats a puzzle's duplicates as further repeats, and leaves one score at its first position.
   * `nextCopy` links each position to the next with the same hash, or holds 0.
   */
  *foldDuplicates(nextCopy: Int32Array): Steps<void> {
    const folded = new Uint8Array(this.size + 1);
    let visited = 0;
    for (let first = 1; first <= this.size; first++) {
      if (nextCopy[first] === 0 || folded[first]) continue;
      const copies: PuzzleScore[] = [];
      const seen = new Set<number>();
      for (let position = first; position !== 0; position = nextCopy[position]) {
        const code = this.codes[position];
        const score = copies.length < MOST_COPIES || !seen.has(code) ? this.get(position) : null;
        if (score) copies.push(score);
        seen.add(code);
        folded[position] = 1;
        this.remove(position);
        if (++visited % PUZZLES_PER_STEP === 0) yield;
      }
      if (copies.length > 0) this.set(first, this.reduce(copies));
    }
  }
}
