import type { Run } from "@solveyard/contracts";
import { expect } from "vitest";
import { Api } from "./api.ts";
import { type Running, type Settings, startService } from "./command.ts";
import { ENDLESS, fileOf, ONE_PUSH } from "./levels.ts";
import type { Scratch } from "./scratch.ts";
import { query, type Server, startPostgres, startRedis } from "./servers.ts";
import { migratedDatabase } from "./stores.ts";
import { freePort } from "./wait.ts";

const PAIRS = 70;

/** Half of its levels use up their time, so it takes seconds on any machine. */
export const SLOW_LEVELS = fileOf(...Array.from({ length: PAIRS }, () => [ONE_PUSH, ENDLESS]).flat());
export const SLOW_SETTINGS = { solver: "bfs", timeLimitMs: 60 };

/** Starts a slow run, and gives it when some of its results are stored. */
export async function midRun(api: Api): Promise<Run> {
  const run = await api.start(await api.upload(SLOW_LEVELS), SLOW_SETTINGS);
  const latest = await api.waitFor(run, ({ done }) => done > 0);
  expect(latest.state).toBe("running");
  return latest;
}

/** The slow run finishes by itself, with one right result for each puzzle and counters that match the rows. */
export async function expectWhole(api: Api, started: { id: string }): Promise<void> {
  const run = await api.waitFor(started);
  const results = await api.results(run);
  expect(results.map(({ position, status }) => [position, status])).toEqual(
    Array.from({ length: 2 * PAIRS }, (_, at) => [at + 1, at % 2 === 0 ? "solved" : "gave-up"]),
  );
  const explored = results.reduce((total, result) => total + (result.explored ?? 0), 0);
  expect(run).toMatchObject({ state: "finished", incomplete: false, done: 2 * PAIRS, explored });
  expect(run.counts).toEqual({
    solved: PAIRS,
    "gave-up": PAIRS,
    unsolvable: 0,
    invalid: 0,
    cancelled: 0,
    error: 0,
    rejected: 0,
  });
}

/** Real Postgres and Redis, for separate API and worker processes. */
export class Cluster<Postgres extends { url: string } = Server> {
  readonly api: Api;
  readonly env: Settings;

  private constructor(
    private readonly scratch: Scratch,
    readonly postgres: Postgres,
    readonly redis: Server,
    private readonly port: number,
  ) {
    this.api = new Api(`http://127.0.0.1:${port}`);
    this.env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url, SOLVEYARD_LEASE_MS: "4000" };
  }

  /** Has a Postgres of its own, which a test may stop. */
  static async create(scratch: Scratch): Promise<Cluster> {
    return new Cluster(scratch, await startPostgres(scratch), await startRedis(scratch), await freePort());
  }

  static async onSharedPostgres(scratch: Scratch): Promise<Cluster<{ url: string }>> {
    return new Cluster(scratch, { url: await migratedDatabase(scratch) }, await startRedis(scratch), await freePort());
  }

  startApi(port = this.port): Promise<Running> {
    return startService(this.scratch, ["api", "--port", String(port)], this.env);
  }

  startWorker(...flags: string[]): Promise<Running> {
    return startService(this.scratch, ["worker", "--workers", "1", ...flags], this.env);
  }

  async count(from: string): Promise<number> {
    return Number((await query(this.postgres.url, `SELECT count(*) FROM ${from}`))[0].count);
  }
}
