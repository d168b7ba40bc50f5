// Many one-process workers on a Postgres with its default settings: how many connections they take, and what each costs.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Cluster } from "../../test/support/cluster.ts";
import { easyLevels } from "../../test/support/levels.ts";
import { childrenOf } from "../../test/support/processes.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { query } from "../../test/support/servers.ts";
import { type BenchContext, sum } from "../harness.ts";

const WORKERS = 32;
const STARTING_AT_ONCE = 16;
const MOST_CONNECTIONS = 80;
const LEVELS = 40;
const IDLE_SECONDS = 10;
const SAMPLE_MS = 200;
const MS_PER_TICK = 10;

const OURS = "pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()";

/** The fields that follow a process's name, or none if it has ended. */
function statOf(pid: number): number[] {
  return fileOf(pid, "stat").split(") ").at(-1)?.split(" ").map(Number) ?? [];
}

function fileOf(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** What Postgres has used so far, with the time of its processes that have ended. */
async function usedBy({ postgres }: Cluster): Promise<{ transactions: number; cpuMs: number; megabytes: number }> {
  const [{ transactions, checkpointer }] = await query(
    postgres.url,
    `SELECT (SELECT sum(xact_commit + xact_rollback) FROM pg_stat_database) AS transactions,
       (SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer') AS checkpointer`,
  );
  const [, postmaster] = statOf(Number(checkpointer));
  const pids = [postmaster, ...childrenOf(postmaster)];
  return {
    transactions: Number(transactions),
    cpuMs: MS_PER_TICK * sum(pids.flatMap((pid) => statOf(pid).slice(11, 15))),
    megabytes: sum(pids.map((pid) => Number(/^Pss:\s*(\d+)/m.exec(fileOf(pid, "smaps_rollup"))?.[1] ?? 0))) / 1024,
  };
}

/** Transactions and CPU time in each second, and memory, while no run is going. */
async function idleCost(cluster: Cluster): ReturnType<typeof usedBy> {
  const before = await usedBy(cluster);
  const startedAt = performance.now();
  await sleep(IDLE_SECONDS * 1000);
  const { transactions, cpuMs, megabytes } = await usedBy(cluster);
  const seconds = (performance.now() - startedAt) / 1000;
  return {
    transactions: (transactions - before.transactions) / seconds,
    cpuMs: (cpuMs - before.cpuMs) / seconds,
    megabytes,
  };
}

async function peakConnectionsDuring(cluster: Cluster, work: Promise<void>): Promise<number> {
  const ended = work.then(() => true);
  let peak = 0;
  while (!(await Promise.race([ended, sleep(SAMPLE_MS)]))) peak = Math.max(peak, await cluster.count(OURS));
  return peak;
}

async function joinAndSolve(cluster: Cluster): Promise<void> {
  for (let started = 0; started < WORKERS; started += STARTING_AT_ONCE) {
    await Promise.all(Array.from({ length: STARTING_AT_ONCE }, () => cluster.startWorker()));
  }
  const { counts } = await cluster.api.run(await cluster.api.upload(easyLevels(LEVELS)));
  if (counts.solved !== LEVELS) throw new Error(`only ${counts.solved} of ${LEVELS} levels were solved`);
}

async function measure(queue: "Redis" | "Postgres", { report }: BenchContext, scratch: Scratch): Promise<void> {
  const cluster = await Cluster.create(scratch);
  // So many processes starve each other on a small machine, and would lose short leases.
  Object.assign(cluster.env, { SOLVEYARD_LEASE_MS: "60000" }, queue === "Postgres" && { REDIS_URL: "" });
  await cluster.startApi();
  const alone = await idleCost(cluster);
  const peak = await peakConnectionsDuring(cluster, joinAndSolve(cluster));
  const { items } = await cluster.api.get<{ items: { online: boolean }[] }>("/workers");
  const online = items.filter((worker) => worker.online).length;
  report({
    work: `An API and ${WORKERS} workers, with the queue in ${queue}`,
    measured: `${online} online, on at most ${peak} connections`,
    target: `all online, on at most ${MOST_CONNECTIONS}`,
    met: online === WORKERS && peak <= MOST_CONNECTIONS,
  });
  const crowded = await idleCost(cluster);
  const each = (cost: keyof typeof alone): string => ((crowded[cost] - alone[cost]) / WORKERS).toFixed(1);
  report({
    work: "One more idle worker",
    measured: `${each("transactions")} transactions and ${each("cpuMs")} ms of CPU a second, and ${each("megabytes")} MB`,
  });
}

export default async function workersSuite(context: BenchContext): Promise<void> {
  for (const queue of ["Redis", "Postgres"] as const) {
    const scratch = new Scratch();
    await measure(queue, context, scratch).finally(() => scratch.close());
  }
}
