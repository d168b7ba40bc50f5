// The whole job on many small levels, beside `solve`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatCount } from "@solveyard/solver";
import { type BenchContext, median, scaled, secondsFor } from "../harness.ts";
import { percentile, poll } from "../platform/polling.ts";
import {
  expectSolved,
  type JobTimes,
  onRig,
  PROCESSES,
  peakMegabytes,
  redisPeakMegabytes,
  timeCommand,
  wholeJob,
  writeLevels,
} from "../platform/rig.ts";
import { boxobanVariants } from "../variants.ts";

const [SOME, MANY] = [100_000, 1_000_000];
const ROUNDS = 5;
const [TARGET_RATIO_GENERATED, TARGET_RATIO_VARIANTS] = [1.5, 1.3];
const [TARGET_API_MB, TARGET_REDIS_MB] = [500, 50];

function describe(times: JobTimes): string {
  const [total, upload, solve, exported] = [times.total, times.upload, times.solve, times.export].map((s) =>
    s.toFixed(1),
  );
  return `${total} s (upload ${upload}, solve ${solve}, export ${exported})`;
}

function middleOf(rounds: JobTimes[]): JobTimes {
  return rounds.toSorted((a, b) => a.total - b.total)[Math.floor(rounds.length / 2)];
}

async function solveHere(levels: string, count: number): Promise<number> {
  const seconds = await timeCommand(["solve", levels, "--jobs", String(PROCESSES), "--json"], `${levels}.jsonl`);
  expectSolved(`${levels}.jsonl`, count);
  return seconds;
}

/** Gives the times on Postgres and Redis. */
async function measureSome(context: BenchContext, name: string, levels: string, target: number): Promise<JobTimes> {
  const count = scaled(SOME, context);
  const rounds = { here: [] as number[], redis: [] as JobTimes[], embedded: [] as JobTimes[] };
  for (let round = 0; round < (context.rounds ?? ROUNDS); round++) {
    rounds.here.push(await solveHere(levels, count));
    for (const way of ["redis", "embedded"] as const) {
      rounds[way].push(await onRig(way, (rig) => wholeJob(rig, levels, count)));
    }
  }
  const [here, redis, embedded] = [median(rounds.here), middleOf(rounds.redis), middleOf(rounds.embedded)];
  for (const [store, times] of [
    ["Postgres and Redis", redis],
    ["embedded", embedded],
  ] as const) {
    context.report({
      work: `${formatCount(count)} ${name}, ${store}`,
      measured: `${describe(times)}, ${(times.total / here).toFixed(2)}×`,
      peer: `\`solve --jobs ${PROCESSES}\` ${here.toFixed(1)} s`,
      target: `${target}×`,
      met: times.total <= target * here,
    });
  }
  return redis;
}

async function measureMany(context: BenchContext, some: JobTimes): Promise<void> {
  const { scratch, report } = context;
  const count = scaled(MANY, context);
  const levels = writeLevels(scratch, count);
  await onRig("redis", async (rig) => {
    const job = wholeJob(rig, levels, count);
    const [waits] = await poll([`${rig.api.url}/api/v1/collections`], 1, job);
    const growth = (await job).total / some.total;
    const measured = `${describe(await job)}, ${growth.toFixed(1)}× the time of a tenth`;
    report({
      work: `${formatCount(count)} generated levels`,
      measured,
      target: `${MANY / SOME}×`,
      met: growth <= MANY / SOME,
    });
    report({ work: "Longest wait of another client meanwhile", measured: `${percentile(waits, 1).toFixed(0)} ms` });
    // This is the new store's first run.
    const comparing = await secondsFor(() => rig.api.get("/compare?base=1&head=1"));
    report({ work: "Comparing that run with itself", measured: `${comparing.toFixed(1)} s` });
    const peaks = [
      ["The API", peakMegabytes(rig.server.pid), TARGET_API_MB],
      ["Redis", await redisPeakMegabytes(rig.redisUrl as string), TARGET_REDIS_MB],
    ] as const;
    for (const [who, peak, target] of peaks) {
      report({
        work: `${who}'s peak memory`,
        measured: `${peak.toFixed(0)} MB`,
        target: `${target} MB`,
        met: peak < target,
      });
    }
  });
}

export default async function scale(context: BenchContext): Promise<void> {
  const { corpus, scratch, rows } = context;
  const [generated, varied] = ["generated levels", "variants of Boxoban levels"];
  if (rows.test(generated)) {
    const levels = writeLevels(scratch, scaled(SOME, context));
    await measureMany(context, await measureSome(context, generated, levels, TARGET_RATIO_GENERATED));
  }
  if (rows.test(varied)) {
    const levels = join(scratch, "variants.txt");
    writeFileSync(levels, boxobanVariants(corpus, scaled(SOME, context)).join(""));
    await measureSome(context, varied, levels, TARGET_RATIO_VARIANTS);
  }
}
