// Gives clients a recent view of a run, and says why a run that is making no progress waits.

import { BUILT_IN_QUEUE, hasEnded, queueFor, type Run, type WorkerInfo } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import { type Database, getRun } from "@solveyard/store";
import { listRunsShortOfMemory, listWorkers } from "@solveyard/store/work";
import type { Health } from "../monitoring/health.ts";
import { recent } from "./recent.ts";

interface Crowd {
  workers: WorkerInfo[];
  shortOfMemory: number[];
}

function whyWaiting(registry: Registry, run: Run, { workers, shortOfMemory }: Crowd): string | null {
  if (run.paused) return "it is paused";
  const kind = registry.find(run.kind);
  if (!kind) return null;
  const external = !kind.solvers.some((solver) => solver.name === run.solver);
  const queue = queueFor(registry, { kind: run.kind, name: run.solver, external });
  const able = workers.filter((worker) => worker.online && worker.queues.includes(queue));
  if (able.length === 0 && queue === BUILT_IN_QUEUE) return "no worker is online: start one with `solveyard worker`";
  if (able.length === 0)
    return `no worker that is online has ${external ? `the solver ${run.solver}` : `the kind ${run.kind}`}`;
  if (able.some((worker) => worker.current.some((puzzle) => puzzle.runId === run.id))) return null;
  if (shortOfMemory.includes(Number(run.id))) {
    const [spare, limit] = [Math.max(...able.map(({ spareMb }) => spareMb)), run.memoryLimitMb].map(Math.ceil);
    return `there is too little memory to set a long search aside: this run's memory limit is ${limit} MB, and ${spare} MB is spare`;
  }
  return able.every((worker) => worker.current.length >= worker.processes)
    ? "the workers are busy with other runs"
    : null;
}

/** Runs as clients see them: recent, and with the reason why they wait. */
export class RunWatch {
  private runs = this.watchRuns();
  private readonly crowd = recent(
    async (_key: "crowd"): Promise<Crowd> => ({
      workers: await listWorkers(this.database),
      shortOfMemory: await listRunsShortOfMemory(this.database),
    }),
  );

  constructor(
    private readonly database: Database,
    private readonly health: Health,
  ) {}

  async get(id: number): Promise<Run> {
    return this.runs(id);
  }

  async explain(run: Run): Promise<Run> {
    if (hasEnded(run)) return run;
    const waiting = this.health.redisIsDown
      ? "Redis is out of reach"
      : (this.database.lackOfRoom()?.message ?? whyWaiting(this.database.registry, run, await this.crowd("crowd")));
    return { ...run, waiting };
  }

  /** Call after a change, so that whoever made it sees it. */
  changed(): void {
    this.runs = this.watchRuns();
  }

  private watchRuns(): (id: number) => Promise<Run> {
    return recent(async (id: number) => this.explain(await getRun(this.database, id)));
  }
}
