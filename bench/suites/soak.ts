// Twenty minutes of rough use, with a part killed every twenty seconds or so. Nothing may be lost, and nothing may grow.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "@solveyard/contracts";
import { Random } from "@solveyard/solver";
import { Cluster } from "../../test/support/cluster.ts";
import { childrenOf } from "../../test/support/processes.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { askRedis, query } from "../../test/support/servers.ts";
import { PARTS, Soak } from "../../test/support/soak.ts";
import { type BenchContext, median } from "../harness.ts";
import { hasLevelledOff, LEVELLING_TARGET } from "../judging.ts";

const SEED = 1;
const DURATION_MS = 20 * 60_000;
const MEAN_MS_BETWEEN_KILLS = 20_000;

type Sample = Record<string, number>;

function residentMegabytes(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

async function sample({ postgres, redis }: Cluster, { services }: Soak): Promise<Sample> {
  const [{ connections, bytes }] = await query(
    postgres.url,
    `SELECT count(*) AS connections, pg_database_size(current_database()) AS bytes
     FROM pg_stat_activity WHERE backend_type = 'client backend'`,
  );
  const redisBytes = /used_memory:(\d+)/.exec(String(await askRedis(redis.url, "INFO", "memory")))?.[1];
  return {
    "The API's memory, MB": residentMegabytes(services.api.pid),
    "The memory of the worker that is never killed, MB": residentMegabytes(services.steadyWorker.pid),
    "Redis's memory, MB": Number(redisBytes) / MEGABYTE,
    "Connections to Postgres": Number(connections),
    "Processes that the workers have started":
      childrenOf(services.worker.pid).length + childrenOf(services.steadyWorker.pid).length,
    "The database on disk, MB": Number(bytes) / MEGABYTE,
  };
}

/** Gives the samples of each quarter of the time. In the second half the API is spared, so that a leak in it shows. */
async function killAndSample(cluster: Cluster, soak: Soak): Promise<Sample[][]> {
  const random = new Random(SEED);
  const quarters: Sample[][] = [[], [], [], []];
  const startedAt = performance.now();
  for (;;) {
    await sleep((0.5 + random.fraction()) * MEAN_MS_BETWEEN_KILLS);
    const quarter = Math.floor((4 * (performance.now() - startedAt)) / DURATION_MS);
    if (quarter >= 4) return quarters;
    quarters[quarter].push(await sample(cluster, soak));
    const parts = PARTS.filter((part) => quarter < 2 || part !== "api");
    await soak.kill(parts[random.below(parts.length)]);
  }
}

export default async function soakSuite({ report }: BenchContext): Promise<void> {
  const scratch = new Scratch();
  try {
    const cluster = await Cluster.create(scratch);
    const soak = await Soak.start(cluster, SEED);
    const ending = new AbortController();
    const [quarters] = await Promise.all([
      killAndSample(cluster, soak).finally(() => ending.abort()),
      soak.use(ending.signal),
    ]);
    report({
      work: "What was done",
      measured: Object.entries(soak.tally)
        .map(([name, count]) => `${name} ${count}`)
        .join(", "),
    });
    // A wrong run ends the suite with an error, here or during any export above.
    report({ work: "Runs left at the end, each with one result a puzzle", measured: String(await soak.checkAll()) });
    for (const work of Object.keys(quarters[0][0])) {
      const levels = quarters.map((samples) => median(samples.map((one) => one[work])));
      const measured = `${levels.map((level) => level.toFixed(0)).join(", ")} by quarter`;
      report({ work, measured, target: LEVELLING_TARGET, met: hasLevelledOff(levels) });
    }
  } finally {
    await scratch.close();
  }
}
