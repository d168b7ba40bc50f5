// Jobs, and the queues that they go to.

/** All that a queue holds of a job. Fields that are added later must be optional, for the jobs already queued. */
export interface SliceJob {
  sliceId: number;
  epoch: number;
}

/** A job, and the queue that it belongs in. */
export interface Ticket extends SliceJob {
  queue: string;
}

export const BUILT_IN_QUEUE = "built-in";

/** Queues are keyed by what a job needs, so that a worker takes only those that it can serve. */
export function queueFor(solver: { kind: string; name: string; external: boolean }): string {
  return solver.external ? `external.${solver.kind}.${solver.name}` : BUILT_IN_QUEUE;
}
