// Replays the solutions that files hold, and keeps the best result of each puzzle.
import { type AnswerRow, resultOfGrade } from "@solveyard/answers";
import { type ResultData, RUN_DEFAULTS, resultData, resultOf, STORED_SOLVER } from "@solveyard/contracts";
import type { ReadEntry } from "@solveyard/intake";
import { bestResult } from "@solveyard/solver";
import type { Best, Goal } from "./passes.ts";

/** A solution in a file, which turned out to be wrong. */
export interface Failure {
  entry: ReadEntry;
  line: number;
  message: string;
}

/** Puzzles go by their hash, so a level that stands twice is solved once. */
export class Known {
  private readonly byHash = new Map<string | null, Best>();

  constructor(
    private readonly goal: Goal,
    private readonly measures: readonly string[],
  ) {}

  /** Of equals the earlier stays, so a solution is replaced only by a shorter one. */
  offer(result: Best): void {
    const { kind, by } = this.goal;
    const earlier = this.byHash.get(result.hash);
    const best = earlier ? bestResult([earlier, result], kind.measures ?? [], by) : result;
    if (best && result.hash !== null) this.byHash.set(result.hash, best);
  }

  /** Takes the row's solution if it is right, and otherwise says why it is not. */
  replay(entry: ReadEntry, row: AnswerRow, source: string | null): Failure | null {
    if (entry.body === null || "fault" in row || row.solution === null) return null;
    const { kind, rules } = this.goal;
    const check = kind.check(kind.load(entry.body), row.solution, rules);
    if (!check.valid) return { entry, line: row.line, message: check.message ?? "it is wrong" };
    const data = resultOfGrade(this.goal.kind, { row, puzzle: entry, check }, false);
    if (data) this.offer({ ...this.resultOf(entry, STORED_SOLVER, data), source });
    return null;
  }

  of(entry: ReadEntry): Best {
    const { file, index, position, title, warnings, hash, message } = entry;
    const best = this.byHash.get(hash);
    if (!best) return this.resultOf(entry, "", resultData({ status: hash ? "cancelled" : "invalid", message }));
    return {
      ...best,
      file,
      index,
      position,
      title,
      warnings,
      source: best.source === file ? null : (best.source ?? null),
    };
  }

  private resultOf(entry: ReadEntry, solver: string, data: ResultData): Best {
    const { kind, rules } = this.goal;
    return resultOf(entry, { ...RUN_DEFAULTS, kind: kind.name, solver, options: rules }, 1, data, this.measures);
  }
}
