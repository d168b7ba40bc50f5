// How the platform treats its users while it is busy, and what the queue and store can take.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Collection, Page, Run, WorkerInfo } from "@solveyard/contracts";
import { Api } from "../../test/support/api.ts";
import { ENDLESS, easyLevels, fileOf, ONE_PUSH } from "../../test/support/levels.ts";
import { until } from "../../test/support/wait.ts";
import { type BenchContext, secondsFor, sum } from "../harness.ts";
import { percentile, poll } from "../platform/polling.ts";
import { onRig, PROCESSES, type Rig, writeLevels } from "../platform/rig.ts";

const LEVELS = 100_000;

/** Makes a run of a million results, which outlasts the measurements. */
const REPEATS = 10;
const CLIENTS = 50;
const POLLING_MS = 15_000;
const FREE_RESULTS = 500_000;
const [TARGET_POLL_RATIO, TARGET_SHARING_S, TARGET_CANCEL_S, TARGET_GIVING_WAY_S] = [2, 5, 2, 10];

/** Shares are measured over this long, once they have had time to settle. Each should be this close to an equal part. */
const [SETTLING_MS, SHARING_MS, SHARE_TOLERANCE] = [10_000, 40_000, 0.05];

type Report = BenchContext["report"];

function within(work: string, seconds: number, target: number, report: Report): void {
  report({ work, measured: `${seconds.toFixed(1)} s`, target: `${target} s`, met: seconds <= target });
}

async function measureBusy({ api }: Rig, levels: Collection, report: Report): Promise<void> {
  const long = await api.start(levels, { repeats: REPEATS });
  await api.waitFor(long, ({ done }) => done > LEVELS / 10);
  const sharing = await secondsFor(async () => api.run(await api.upload(easyLevels(10))));
  const urls = [`${api.url}/api/v1/runs/${long.id}`, `${api.url}/healthz`];
  const [run, health] = (await poll(urls, CLIENTS, sleep(POLLING_MS))).map((waits) => percentile(waits, 0.95));
  if ((await api.send<Run>("POST", `/runs/${long.id}/cancel`)).state !== "cancelled") {
    throw new Error("the long run ended before the measurements did");
  }
  within("Ten levels uploaded and solved behind a long run", sharing, TARGET_SHARING_S, report);
  report({
    work: `95th percentile of \`GET /runs/:id\`, ${CLIENTS} clients`,
    measured: `${run.toFixed(1)} ms`,
    peer: `\`/healthz\` ${health.toFixed(1)} ms`,
    target: `${TARGET_POLL_RATIO}×`,
    met: run <= TARGET_POLL_RATIO * health,
  });
}

async function measureCancel({ api }: Rig, report: Report): Promise<void> {
  const endless = await api.upload(fileOf(...Array(PROCESSES).fill(ENDLESS)));
  const [easy, long] = [
    await api.upload(ONE_PUSH),
    await api.start(endless, { solver: "bfs", timeLimitMs: 3_600_000 }),
  ];
  await until("every process searches", async () => {
    const { items } = await api.get<Page<WorkerInfo>>("/workers");
    return items.flatMap(({ current }) => current).filter(({ runId }) => runId === long.id).length === PROCESSES;
  });
  await sleep(2000);
  const passing = await secondsFor(async () => api.run(await api.upload(easyLevels(10))));
  if ((await api.get<Run>(`/runs/${long.id}`)).done > 0)
    throw new Error("a long search ended before the short run did");
  within(
    "Ten levels uploaded and solved, with every process in an hour-long search",
    passing,
    TARGET_GIVING_WAY_S,
    report,
  );
  const seconds = await secondsFor(() => api.send("POST", `/runs/${long.id}/cancel`).then(() => api.run(easy)));
  within("From cancelling in mid-search to the next run's result", seconds, TARGET_CANCEL_S, report);
}

/** Another client asks for a list again and again while a large import is stored. */
async function measureImport({ api }: Rig, levels: string, report: Report): Promise<void> {
  const { id, total } = await api.upload(levels);
  const body = Array.from({ length: total }, (_, at) => `{"position":${at + 1},"solution":"lurd"}\n`).join("");
  const importing = api.text(`/imports?collectionId=${id}&solver=model`, { method: "POST", body });
  const [waits] = await poll([`${api.url}/api/v1/collections`], 1, importing);
  const measured = `${percentile(waits, 1).toFixed(0)} ms`;
  report({ work: "Longest wait of another client during an import, embedded", measured });
}

/** Each of them wants every process, in a different way. */
const OWNERS = [
  { name: "many", demand: "50 runs of quick levels", runs: 50, hard: false, settings: {} },
  {
    name: "some",
    demand: "5 runs of 0.2 s searches",
    runs: 5,
    hard: true,
    settings: { solver: "bfs", timeLimitMs: 200 },
  },
  { name: "one", demand: "1 run of 2 s searches", runs: 1, hard: true, settings: { solver: "bfs", timeLimitMs: 2000 } },
];

/** The shares are of the CPU time in stored results, and so owe nothing to the scheduler's own accounts. */
async function measureShares({ api: admin, server }: Rig, corpus: string, report: Report): Promise<void> {
  const [quick, slow] = [
    await admin.upload(readFileSync(join(corpus, "boxoban/hard-000.txt"), "utf8")),
    await admin.upload(ENDLESS),
  ];
  for (const { name, runs, hard, settings } of OWNERS) {
    const { token } = await admin.send<{ token: string }>("POST", "/users", { name, role: "member" });
    const api = new Api(server.url, token);
    for (let run = 0; run < runs; run++) await api.start(hard ? slow : quick, { ...settings, repeats: 1000 });
  }
  const cpuMsByOwner = async (): Promise<number[]> => {
    const { items } = await admin.get<Page<Run>>("/runs?limit=100");
    return OWNERS.map(({ name }) => sum(items.filter(({ owner }) => owner === name).map(({ cpuMs }) => cpuMs)));
  };
  const before = await sleep(SETTLING_MS).then(cpuMsByOwner);
  const used = (await sleep(SHARING_MS).then(cpuMsByOwner)).map((cpuMs, at) => cpuMs - before[at]);
  for (const [at, { demand }] of OWNERS.entries()) {
    const share = used[at] / sum(used);
    report({
      work: `Share of the CPU time, among three owners, of the one with ${demand}`,
      measured: `${(100 * share).toFixed(0)}%`,
      target: `33% ± ${100 * SHARE_TOLERANCE}`,
      met: Math.abs(share - 1 / OWNERS.length) <= SHARE_TOLERANCE,
    });
  }
}

/** One queen on one square is as near as a puzzle comes to costing nothing. */
async function measureThroughput({ api }: Rig, way: string, report: Report): Promise<void> {
  const run = await api.run(await api.upload("1\n".repeat(FREE_RESULTS)));
  const seconds = (Date.parse(run.finishedAt as string) - Date.parse(run.createdAt)) / 1000;
  const rate = Math.round(run.counts.solved / seconds).toLocaleString("en-US");
  report({ work: `Results a second when solving costs nothing, ${way}`, measured: rate });
}

export default async function service({ corpus, scratch, report }: BenchContext): Promise<void> {
  const levels = readFileSync(writeLevels(scratch, LEVELS), "utf8");
  await onRig("redis", async (rig) => {
    await measureBusy(rig, await rig.api.upload(levels), report);
    await measureCancel(rig, report);
    await measureThroughput(rig, "Postgres and Redis", report);
  });
  await onRig("redis", (rig) => measureShares(rig, corpus, report), randomUUID());
  await onRig("embedded", async (rig) => {
    await measureImport(rig, levels, report);
    await measureThroughput(rig, "embedded", report);
  });
}
