import { BUILT_IN_QUEUE, hasEnded, queueFor, type Run, type WorkerInfo } from "@solveyard/contracts";
import { findKind } from "@solveyard/solver";
import { type Database, getRun, listWorkers } from "@solveyard/store";
import type { Health } from "./health.ts";
import { Recent } from "./recent.ts";

function whyWaiting(run: Run, workers: WorkerInfo[]): string | null {
  const external = !findKind(run.kind)?.solvers.some((solver) => solver.name === run.solver);
  const queue = queueFor({ kind: run.kind, name: run.solver, external });
  const able = workers.filter((worker) => worker.online && worker.queues.includes(queue));
  if (able.length === 0 && queue === BUILT_IN_QUEUE) return "no worker is online: start one with `solveyard worker`";
  if (able.length === 0) return `no worker that is online has the solver ${run.solver}`;
  if (able.some((worker) => worker.current.some((puzzle) => puzzle.runId === run.id))) return null;
  return able.every((worker) => worker.current.length >= worker.processes)
    ? "the workers are busy with other runs"
    : null;
}

/** Runs as clients see them: recent, and with the reason why they wait. */
export class RunWatch {
  private readonly runs: Recent<number, Run>;
  private readonly workers: Recent<null, WorkerInfo[]>;

  constructor(
    database: Database,
    private readonly health: Health,
  ) {
    this.runs = new Recent(async (id) => this.explain(await getRun(database, id)));
    this.workers = new Recent(() => listWorkers(database));
  }

  async get(id: number): Promise<Run> {
    return this.runs.get(id);
  }

  async explain(run: Run): Promise<Run> {
    if (hasEnded(run)) return run;
    const waiting = this.health.redisIsDown ? "Redis is out of reach" : whyWaiting(run, await this.workers.get(null));
    return { ...run, waiting };
  }

  changed(): void {
    this.runs.clear();
  }
}
