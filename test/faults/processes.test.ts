import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { Api } from "../support/api.ts";
import { Cluster, expectWhole, midRun, SLOW_LEVELS } from "../support/cluster.ts";
import { Running } from "../support/command.ts";
import { ENDLESS, fileOf, ONE_PUSH } from "../support/levels.ts";
import { childrenOf, isAlive } from "../support/processes.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers } from "../support/servers.ts";
import { until } from "../support/wait.ts";

describe.skipIf(!hasServers)("with separate API and worker processes", () => {
  const scratch = new Scratch();
  let cluster: Cluster<{ url: string }>;
  let api: Api;
  let server: Running;
  let worker: Running;

  beforeEach(async () => {
    cluster = await Cluster.onSharedPostgres(scratch);
    api = cluster.api;
    [server, worker] = await Promise.all([cluster.startApi(), cluster.startWorker()]);
  });
  afterEach(() => scratch.close());

  async function longSearch() {
    const run = await api.start(await api.upload(ENDLESS), { solver: "bfs", timeLimitMs: 3_600_000 });
    await until("the search has begun", async () => (await api.get("/workers")).items[0].current.length > 0);
    return run;
  }

  test("a run outlives kill -9 of a solver process", async () => {
    const run = await midRun(api);
    const [solver] = childrenOf(worker.pid);
    process.kill(solver, "SIGKILL");
    await expectWhole(api, run);
  });

  test("a run outlives kill -9 of its worker", async () => {
    const run = await midRun(api);
    await worker.end("SIGKILL");
    await cluster.startWorker();
    await expectWhole(api, run);
  });

  test("a worker that was frozen past its lease adds nothing when it resumes, and works on", async () => {
    const run = await midRun(api);
    worker.child.kill("SIGSTOP");
    const relief = await cluster.startWorker();
    await expectWhole(api, run);
    const before = await api.results(run);
    worker.child.kill("SIGCONT");
    await relief.end("SIGTERM");
    expect((await api.run(await api.upload(ONE_PUSH))).counts.solved).toBe(1);
    expect(await api.results(run)).toEqual(before);
    await expectWhole(api, run);
  });

  test("submit --wait rides out kill -9 of the API", async () => {
    const flags = ["--solver", "bfs", "--time-limit", "60ms", "--wait", "--json", "--url", api.url];
    const submit = new Running(["submit", "-", ...flags], { input: SLOW_LEVELS });
    scratch.onClose(() => submit.end("SIGKILL"));
    await api.waitFor({ id: "1" }, ({ done }) => done > 0);
    await server.end("SIGKILL");
    await until("the client notices", () => submit.stderr.includes("waiting for it"));
    await cluster.startApi();
    const { status, stdout } = await submit.ended;
    expect([status, JSON.parse(stdout).state]).toEqual([0, "finished"]);
    await expectWhole(api, { id: "1" });
    expect(await cluster.count("runs")).toBe(1);
  });

  test("two API processes serve one store, and one key makes one run between them", async () => {
    const other = new Api((await cluster.startApi(0)).url);
    const body = JSON.stringify({ collectionId: (await other.upload(ONE_PUSH)).id });
    const request = { method: "POST", body, headers: { "Idempotency-Key": "nightly" } };
    const replies = await Promise.all([api, other, api, other].map((side) => side.text("/runs", request)));
    expect(new Set(replies.map((reply) => JSON.parse(reply).id)).size).toBe(1);
    await expectWhole(other, await midRun(api));
  });

  test("SIGTERM hands a search back at once, and ends the solver processes", async () => {
    await longSearch();
    const solvers = childrenOf(worker.pid);
    expect((await worker.end("SIGTERM")).status).toBe(0);
    expect(solvers.map(isAlive)).toEqual([false]);
    expect(await cluster.count("slices WHERE state = 'queued' AND attempts = 0")).toBe(1);
    expect((await api.get("/workers")).items).toEqual([]);
    expect((await server.end("SIGTERM")).status).toBe(0);
  });

  test("no solver process outlives kill -9 of its worker, in mid-search too", async () => {
    await longSearch();
    const solvers = childrenOf(worker.pid);
    expect(solvers).toHaveLength(1);
    await worker.end("SIGKILL");
    await until("the solver process has gone", () => !isAlive(solvers[0]));
  });

  test("a run that waits for its turn says why, and cancelling ends searches in the middle", async () => {
    const runs = [await longSearch(), await longSearch()];
    await api.waitFor(runs[1], ({ waiting }) => waiting === "the workers are busy with other runs");
    await until("the second has had a turn, and given way again", async () =>
      (await api.get("/workers")).items[0].suspended.some(({ runId }) => runId === runs[1].id),
    );
    for (const { id } of runs) await api.send("POST", `/runs/${id}/cancel`);
    await until("the searches have ended", () => childrenOf(worker.pid).length === 0);
    expect((await api.run(await api.upload(fileOf(ONE_PUSH, ONE_PUSH)))).counts.solved).toBe(2);
  });

  test("a short run gets its turn in the middle of a long one", async () => {
    const long = await api.start(await api.upload(SLOW_LEVELS), { solver: "bfs", timeLimitMs: 200, repeats: 100 });
    await api.waitFor(long, ({ done }) => done > 0);
    expect((await api.run(await api.upload(ONE_PUSH))).counts.solved).toBe(1);
    expect((await api.get(`/runs/${long.id}`)).state).toBe("running");
  });
});
