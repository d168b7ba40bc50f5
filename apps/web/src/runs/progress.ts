// What a run's counters say of its progress.
import { hasEnded, type JoinedCounts, type Run, workingMs } from "@solveyard/contracts";
import { count, rounded } from "../lib/format.ts";

/** Before this, a rate says more about starting up than about solving. */
const SETTLING_MS = 1000;

export function isActive(run: Pick<Run, "state">): boolean {
  return !hasEnded(run);
}

/** How many results a retry would try to better. */
export function leftovers({ counts }: Pick<Run, "counts">): number {
  return counts["gave-up"] + counts.error + counts.cancelled;
}

/** The most that a retry would take: it leaves out what the run's family has answered since. */
export function leftToRetry(run: Run, joined?: JoinedCounts): number {
  // The joined counts have one result for each puzzle, so they cannot tell how many repeats are left.
  return joined && run.repeats === 1 ? Math.min(leftovers(run), leftovers(joined)) : leftovers(run);
}

/** A proof that there is no solution is an answer too. With repeats, this is the mean of one pass over the puzzles. */
export function answeredOf({ counts, repeats }: Pick<Run, "counts" | "repeats">): number {
  return (counts.solved + counts.unsolvable) / repeats;
}

export function answeredText(run: Pick<Run, "counts" | "repeats" | "total">): string {
  return `${rounded(answeredOf(run))} of ${count(run.total / run.repeats)} answered`;
}

interface Pace {
  elapsedMs: number | null;
  perSecond: number | null;
  leftMs: number | null;
}

/** The mean rate since the start, without pauses, and what it says of the rest. Invalid and cancelled results took no work. */
export function paceOf(run: Run, now: number): Pace {
  if (run.startedAt === null) return { elapsedMs: null, perSecond: null, leftMs: null };
  const elapsedMs = workingMs(run, now);
  const worked = run.done - run.counts.invalid - run.counts.cancelled;
  if (worked === 0 || elapsedMs < (isActive(run) ? SETTLING_MS : 1))
    return { elapsedMs, perSecond: null, leftMs: null };
  const moving = isActive(run) && !run.paused && run.waiting === null;
  return {
    elapsedMs,
    perSecond: (1000 * worked) / elapsedMs,
    leftMs: moving ? ((run.total - run.done) * elapsedMs) / worked : null,
  };
}
