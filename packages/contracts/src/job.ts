// Jobs, and the queues that they go to.
import type { Registry } from "@solveyard/solver";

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
export function queueFor(registry: Registry, solver: { kind: string; name: string; external: boolean }): string {
  return solver.external ? `external.${solver.kind}.${solver.name}` : queueOfKind(registry, solver.kind);
}

export function isExternalQueue(queue: string): boolean {
  return queue.startsWith("external.");
}

/** The queue of a kind's own solvers. */
function queueOfKind(registry: Registry, kind: string): string {
  return registry.builtIn.some(({ name }) => name === kind) ? BUILT_IN_QUEUE : `kind.${kind}`;
}

/** The queues of these kinds' own solvers, and of these users' programs. */
export function queuesOf(registry: Registry, externals: readonly { kind: string; name: string }[]): string[] {
  const own = new Set(registry.kinds.map(({ name }) => queueOfKind(registry, name)));
  return [...own, ...externals.map((solver) => queueFor(registry, { ...solver, external: true }))];
}
