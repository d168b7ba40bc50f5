// A model's answers are samples, and so are the seeds of a report's row. A table of samples keeps each puzzle's tally of
// valid attempts, where a solver's table keeps the median of its repeats.
import { PUZZLES_PER_STEP, type Steps } from "../steps.ts";
import { RunTable } from "./run-table.ts";
import { isHole, type PuzzleScore, reduceScores, type Tally, withoutResult } from "./score.ts";

/** The score of a puzzle of the collection for which there is no row. */
export const NO_ATTEMPT: PuzzleScore = {
  ...withoutResult("pending"),
  status: "gave-up",
  tally: { attempts: 0, valid: 0 },
};

/** A lenient check leaves blocked moves out of the solution, but the attempt spent them. */
export function withSkippedMoves(score: PuzzleScore, skipped: unknown, measures: readonly string[]): PuzzleScore {
  if (typeof skipped !== "number" || skipped === 0) return score;
  const lengths = score.lengths.map((length, at) =>
    length !== null && measures[at] === "moves" ? length + skipped : length,
  );
  return { ...score, lengths };
}

function sumOf(scores: PuzzleScore[], field: keyof Tally): number {
  return scores.reduce((sum, { tally }) => sum + (tally?.[field] ?? 1), 0);
}

/** The attempts that speak for a puzzle are those with the first of these statuses that any has. */
const BEST_FIRST = ["solved", "unsolvable", "refuted", "rejected"] as const;

export class SampleTable extends RunTable {
  private readonly attempts = new Uint32Array(this.size + 1);
  private readonly valid = new Uint32Array(this.size + 1);

  override set(position: number, score: PuzzleScore): void {
    super.set(position, score);
    this.attempts[position] = sumOf([score], "attempts");
    this.valid[position] = sumOf([score], "valid");
  }

  override get(position: number): PuzzleScore | null {
    const score = super.get(position);
    if (score) score.tally = { attempts: this.attempts[position], valid: this.valid[position] };
    return score;
  }

  /** An attempt that ended in an error is a failed one, and leaves no hole. */
  protected override reduce(all: PuzzleScore[]): PuzzleScore {
    const made = all.filter(({ tally }) => tally?.attempts !== 0);
    if (made.length === 0) return NO_ATTEMPT;
    const status = BEST_FIRST.find((one) => made.some((score) => score.status === one));
    const chosen = status
      ? made.filter((score) => score.status === status)
      : made.map((score): PuzzleScore => ({ ...score, status: "gave-up" }));
    const valid = status === "solved" || status === "unsolvable" ? sumOf(chosen, "valid") : 0;
    return {
      ...reduceScores(chosen),
      everSolved: made.some((score) => score.everSolved),
      everUnsolvable: made.some((score) => score.everUnsolvable),
      tally: { attempts: sumOf(made, "attempts"), valid },
    };
  }
}

/** The runs of a report's row as one table, in which each run is one attempt at every puzzle. */
export class SeedTable extends SampleTable {
  /** Each run's `partners` has its position for each position of the first, or is null for one collection. */
  static *of(runs: { table: RunTable; partners: Int32Array | null }[], measureCount: number): Steps<SeedTable> {
    const pooled = new SeedTable(runs[0].table.size, measureCount);
    for (let position = 1; position <= pooled.size; position++) {
      const scores = runs.flatMap(({ table, partners }) => table.get(partners ? partners[position] : position) ?? []);
      if (scores.length === runs.length) pooled.setResults(position, scores);
      if (position % PUZZLES_PER_STEP === 0) yield;
    }
    return pooled;
  }

  protected override reduce(all: PuzzleScore[]): PuzzleScore {
    return all.find(isHole) ?? super.reduce(all);
  }
}
