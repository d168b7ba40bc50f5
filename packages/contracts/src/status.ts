// The statuses of a result, and the end and the time of a run. This file needs neither zod nor the solvers, so the dashboard
// can import it cheaply.

export const STATUSES = ["solved", "unsolvable", "gave-up", "invalid", "cancelled", "error", "rejected"] as const;

type Status = (typeof STATUSES)[number];

export function noCounts(): Record<Status, number> {
  return { solved: 0, unsolvable: 0, "gave-up": 0, invalid: 0, cancelled: 0, error: 0, rejected: 0 };
}

export function hasEnded(run: { state: string }): boolean {
  return run.state === "finished" || run.state === "cancelled";
}

interface Timed {
  startedAt: string | null;
  finishedAt: string | null;
  pausedAt: string | null;
  pausedMs: number;
}

/** The time since a run started, without its pauses. It stands still from the start of a pause, and from the run's end. */
export function workingMs({ startedAt, finishedAt, pausedAt, pausedMs }: Timed, now: number): number {
  if (startedAt === null) return 0;
  const stoppedAt = pausedAt ?? finishedAt;
  return Math.max((stoppedAt === null ? now : Date.parse(stoppedAt)) - Date.parse(startedAt) - pausedMs, 0);
}
