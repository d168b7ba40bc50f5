import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Cluster, expectWhole, midRun } from "../support/cluster.ts";
import { startService } from "../support/command.ts";
import { ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { until } from "../support/wait.ts";

describe.skipIf(!hasServers)("when a server goes away", () => {
  const scratch = new Scratch();
  let cluster: Cluster;

  beforeEach(async () => {
    cluster = await Cluster.create(scratch);
  });
  afterEach(() => scratch.close());

  const startBoth = () => Promise.all([cluster.startApi(), cluster.startWorker()]);

  function readiness(status: number) {
    return until(`/readyz answers ${status}`, async () => {
      const response = await fetch(`${cluster.api.url}/readyz`);
      return response.status === status && response.json();
    });
  }

  test("a run outlives Redis restarted empty, and runs are accepted meanwhile", async () => {
    const { api, redis } = cluster;
    await startBoth();
    const run = await midRun(api);
    await redis.off();
    expect((await readiness(503)).checks).toEqual({ postgres: "up", redis: "down" });
    const accepted = await api.start(await api.upload(ONE_PUSH));
    expect(accepted).toMatchObject({ state: "queued", waiting: "Redis is out of reach" });
    await redis.on();
    await readiness(200);
    await expectWhole(api, run);
    expect((await api.waitFor(accepted)).counts.solved).toBe(1);
  });

  test("a run outlives a crash of Postgres, and requests are answered meanwhile", async () => {
    const { api, postgres } = cluster;
    await startBoth();
    const run = await midRun(api);
    await postgres.off();
    expect((await readiness(503)).checks).toEqual({ postgres: "down", redis: "up" });
    const refused = await api.fetch("/runs");
    expect([refused.status, (await refused.json()).detail]).toEqual([503, expect.stringContaining("Postgres")]);
    expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
    expect(await (await fetch(`${api.url}/metrics`)).text()).toContain('solveyard_dependency_up{name="postgres"} 0');
    await postgres.on();
    await expectWhole(api, run);
  });

  test("a run outlives a crash of the Postgres that holds its queue too", async () => {
    const { api, postgres } = cluster;
    await startService(scratch, ["up", "--no-demo", "--workers", "1", "--port", new URL(api.url).port], {
      ...cluster.env,
      REDIS_URL: "",
    });
    const run = await midRun(api);
    await postgres.off();
    await readiness(503);
    await postgres.on();
    await expectWhole(api, run);
  });

  test("processes that start before Redis begin to work when it comes", async () => {
    const { api, redis } = cluster;
    await redis.off();
    await startBoth();
    const run = await api.start(await api.upload(ONE_PUSH));
    await redis.on();
    expect((await api.waitFor(run)).counts.solved).toBe(1);
  });

  test("SIGTERM ends processes whose servers are away", async () => {
    const services = await startBoth();
    await midRun(cluster.api);
    await Promise.all([cluster.redis.off(), cluster.postgres.off()]);
    const endings = await Promise.all(services.map((service) => service.end("SIGTERM")));
    expect(endings.map(({ status }) => status)).toEqual([0, 0]);
  });
});
