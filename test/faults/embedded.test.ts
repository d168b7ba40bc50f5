// The embedded database under rough treatment: a second server, a kill, a power cut and months of upkeep.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { vacuum } from "../../packages/store/src/embedded/upkeep.ts";
import { Api } from "../support/api.ts";
import { expectWhole, midRun } from "../support/cluster.ts";
import { type Running, solveyard, startService } from "../support/command.ts";
import { easyLevels } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { afterPowerCut } from "./power-cut.cjs";

const scratch = new Scratch();
const up = ["up", "--no-demo", "--port", "0", "--workers", "1", "--data", scratch.folder()];
let service: Running;
let api: Api;

async function start() {
  service = await startService(scratch, up, { SOLVEYARD_LEASE_MS: "4000" });
  api = new Api(service.url);
}

beforeAll(start);
afterAll(() => scratch.close());

test("a second server on the same folder is refused", async () => {
  const { status, stderr } = await solveyard(up);
  expect([status, stderr]).toEqual([2, expect.stringContaining("another Solveyard is using")]);
});

test.each(["SIGKILL", "SIGTERM"])("after %s, stored results are there and a run goes on", async (signal) => {
  const finished = await api.run(await api.upload(easyLevels(200)));
  const results = await api.results(finished);
  const run = await midRun(api);
  await service.end(signal);
  await start();
  expect(await api.results(finished)).toEqual(results);
  await expectWhole(api, run);
});

test.skipIf(!existsSync("/proc/self/fd"))("acknowledged results survive a power cut", async () => {
  const [folder, disk, survivor] = [scratch.folder(), scratch.folder(), scratch.folder()];
  const model = fileURLToPath(new URL("power-cut.cjs", import.meta.url));
  const env = { MODEL_DISK: disk, NODE_OPTIONS: `--require ${JSON.stringify(model)}` };
  const doomed = await startService(scratch, up.with(-1, folder), env);
  const before = new Api(doomed.url);
  const run = await before.run(await before.upload(easyLevels(30)));
  const results = await before.results(run);
  await doomed.end("SIGKILL");
  afterPowerCut(disk, folder, survivor);
  const after = new Api((await startService(scratch, up.with(-1, survivor))).url);
  expect(results).toHaveLength(30);
  expect(await after.results(run)).toEqual(results);
});

test("upkeep keeps Postgres's own statistics from growing", async () => {
  const session = await PGlite.create();
  scratch.onClose(() => session.close());
  await session.exec(
    "CREATE TABLE runs AS SELECT n, md5(n::text) AS a, md5((-n)::text) AS b FROM generate_series(1, 200) n",
  );
  async function bytesAfter(rounds) {
    for (let round = 0; round < rounds; round++) await vacuum(session);
    return (await session.query("SELECT pg_total_relation_size('pg_statistic')::int AS bytes")).rows[0].bytes;
  }
  const settled = await bytesAfter(60);
  expect(await bytesAfter(180)).toBeLessThan(1.3 * settled);
});
