import type { Run } from "@solveyard/contracts";

/** Before this, a rate says more about starting up than about solving. */
const SETTLING_MS = 1000;

export function isActive(run: Pick<Run, "state">): boolean {
  return run.state === "queued" || run.state === "running";
}

/** How many results a retry would try to better. */
export function leftovers({ counts }: Pick<Run, "counts">): number {
  return counts["gave-up"] + counts.error + counts.cancelled;
}

export interface Pace {
  elapsedMs: number | null;
  perSecond: number | null;
  leftMs: number | null;
}

/** The mean rate since the start, and what it says of the rest. Invalid and cancelled results took no work. */
export function paceOf(run: Run, now: number): Pace {
  if (run.startedAt === null) return { elapsedMs: null, perSecond: null, leftMs: null };
  const elapsedMs = Math.max((run.finishedAt ? Date.parse(run.finishedAt) : now) - Date.parse(run.startedAt), 0);
  const worked = run.done - run.counts.invalid - run.counts.cancelled;
  if (worked === 0 || elapsedMs < (isActive(run) ? SETTLING_MS : 1))
    return { elapsedMs, perSecond: null, leftMs: null };
  const moving = isActive(run) && run.waiting === null;
  return {
    elapsedMs,
    perSecond: (1000 * worked) / elapsedMs,
    leftMs: moving ? ((run.total - run.done) * elapsedMs) / worked : null,
  };
}
