import { afterAll, beforeAll, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { expectWhole, midRun } from "../support/cluster.ts";
import { type Running, solveyard, startService } from "../support/command.ts";
import { easyLevels } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";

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
