// Rough use of a cluster: uploads, runs, cancels, deletes and exports in a seeded order, while its parts are killed.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type Collection, hasEnded, type Page, type Run, STATUSES } from "@solveyard/contracts";
import { Random } from "@solveyard/solver";
import { generateLevels } from "../../bench/levels.ts";
import type { Cluster } from "./cluster.ts";
import type { Running } from "./command.ts";
import { ENDLESS, fileOf, NO_PLAYER } from "./levels.ts";
import { until } from "./wait.ts";

/** The store is kept to this size, so whatever goes on growing is a leak. */
const MOST_COLLECTIONS = 8;
const MOST_ACTIVE_RUNS = 4;
const LEVEL_POOL = 4000;
const MOST_LEVELS = 400;
const SHOWN_LOG_CHARACTERS = 8000;

export const PARTS = ["api", "worker", "postgres", "redis"] as const;

/** What the API answers while a part is down, or when another action has just deleted the subject. */
const EXCUSED = /answered (404|409|503)|fetch failed|terminated/;

export class Soak {
  /** How often each action went through, and each part was killed. */
  readonly tally: Record<string, number> = {};
  private readonly random: Random;
  private readonly levels = [...generateLevels(LEVEL_POOL)];
  /** Runs whose start was acknowledged, and whose collection nobody has tried to delete. */
  private readonly promised = new Map<string, Run>();

  private constructor(
    private readonly cluster: Cluster,
    seed: number,
    /** The second worker is never killed, so that a leak in a worker has time to show. */
    readonly services: { api: Running; worker: Running; steadyWorker: Running },
  ) {
    this.random = new Random(seed);
  }

  static async start(cluster: Cluster, seed: number): Promise<Soak> {
    const api = await cluster.startApi();
    const [worker, steadyWorker] = await Promise.all([cluster.startWorker(), cluster.startWorker()]);
    return new Soak(cluster, seed, { api, worker, steadyWorker });
  }

  private count(name: string): void {
    this.tally[name] = (this.tally[name] ?? 0) + 1;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.random.below(items.length)];
  }

  private async list<Item>(route: string): Promise<Item[]> {
    return (await this.cluster.api.get<Page<Item>>(`${route}?limit=1000`)).items;
  }

  private async upload(): Promise<void> {
    const first = this.random.below(LEVEL_POOL - MOST_LEVELS);
    const some = this.levels.slice(first, first + 1 + this.random.below(MOST_LEVELS));
    await this.cluster.api.upload(fileOf(ENDLESS, ...some, NO_PLAYER, ENDLESS));
  }

  private async run(collection: Collection): Promise<void> {
    const settings = { solver: this.pick(["auto", "bfs"]), timeLimitMs: 50, repeats: 1 + this.random.below(2) };
    const run = await this.cluster.api.start(collection, settings);
    this.promised.set(run.id, run);
  }

  private async delete(collection: Collection): Promise<void> {
    for (const run of this.promised.values()) if (run.collectionId === collection.id) this.promised.delete(run.id);
    await this.cluster.api.send("DELETE", `/collections/${collection.id}?purge=true`);
  }

  /** A run that has ended has exactly one result for each puzzle and repeat, and counters that match them. */
  private async check(run: Run): Promise<void> {
    const results = await this.cluster.api.results(run);
    const expected = Array.from({ length: run.total }, (_, task) => [
      Math.floor(task / run.repeats) + 1,
      (task % run.repeats) + 1,
    ]);
    assert.deepEqual(
      results.map(({ position, repeat }) => [position, repeat]),
      expected,
      `the results of run ${run.id}`,
    );
    const counts = STATUSES.map((status) => [status, results.filter((result) => result.status === status).length]);
    assert.deepEqual(run.counts, Object.fromEntries(counts), `the counts of run ${run.id}`);
    assert.equal(run.counts.error, 0, `the errors of run ${run.id}`);
  }

  private async chooseAction(): Promise<[string, () => Promise<unknown>]> {
    const [collections, runs] = [await this.list<Collection>("/collections"), await this.list<Run>("/runs")];
    const [ended, active] = [runs.filter(hasEnded), runs.filter((run) => !hasEnded(run))];
    if (collections.length >= MOST_COLLECTIONS)
      return ["delete", () => this.delete(collections[collections.length - 1])];
    const lot = this.random.fraction();
    if (collections.length === 0 || lot < 0.2) return ["upload", () => this.upload()];
    if (lot < 0.6 && active.length < MOST_ACTIVE_RUNS) return ["run", () => this.run(this.pick(collections))];
    if (lot > 0.9 && active.length > 0)
      return ["cancel", () => this.cluster.api.send("POST", `/runs/${this.pick(active).id}/cancel`)];
    return ended.length > 0 ? ["export", () => this.check(this.pick(ended))] : ["wait", () => sleep(100)];
  }

  /** Acts as a user, one action after another, until the signal aborts. */
  async use(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        const [name, action] = await this.chooseAction();
        await action();
        this.count(name);
      } catch (error) {
        if (error instanceof assert.AssertionError || !EXCUSED.test((error as Error).message)) {
          console.error(`The API's log ends:\n${this.services.api.stderr.slice(-SHOWN_LOG_CHARACTERS)}`);
          throw error;
        }
      }
      await sleep(100);
    }
  }

  /** Kills a part without warning, and starts it again. */
  async kill(part: (typeof PARTS)[number]): Promise<void> {
    const { cluster, services } = this;
    if (part === "postgres" || part === "redis") {
      await cluster[part].off();
      await cluster[part].on();
    } else {
      await services[part].end("SIGKILL");
      services[part] = await (part === "api" ? cluster.startApi() : cluster.startWorker());
    }
    this.count(`${part} killed`);
  }

  /** Waits for every run to end by itself, checks each, and gives their number. */
  async checkAll(): Promise<number> {
    const runs = await until("every run has ended", async () => {
      const all = await this.list<Run>("/runs");
      return all.every(hasEnded) && all;
    });
    for (const id of this.promised.keys())
      assert(
        runs.some((run) => run.id === id),
        `run ${id} has vanished`,
      );
    for (const run of runs) await this.check(run);
    return runs.length;
  }
}
