// A short version of the benchmark suite `soak`.
import { afterAll, expect, test } from "vitest";
import { Cluster } from "../support/cluster.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { PARTS, Soak } from "../support/soak.ts";
import { until } from "../support/wait.ts";

const SEED = 7;
const RUNS_BETWEEN_KILLS = 4;

const scratch = new Scratch();
afterAll(() => scratch.close());

test.skipIf(!hasServers)("every run ends with one result a puzzle, while each part is killed in turn", async () => {
  const soak = await Soak.start(await Cluster.create(scratch), SEED);
  const ending = new AbortController();
  async function killEach() {
    for (const [at, part] of PARTS.entries()) {
      await until("more runs are started", () => soak.tally.run >= (at + 1) * RUNS_BETWEEN_KILLS);
      await soak.kill(part);
    }
    await until("every action was tried", () => ["cancel", "delete", "export"].every((name) => soak.tally[name]));
  }
  await Promise.all([soak.use(ending.signal), killEach().finally(() => ending.abort())]);
  expect(await soak.checkAll()).toBeGreaterThan(0);
});
