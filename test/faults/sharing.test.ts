import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { ENDLESS, fileOf, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { childrenOf, isAlive, isStopped } from "../support/processes.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query } from "../support/servers.ts";
import { until } from "../support/wait.ts";

const HOUR = { solver: "bfs", timeLimitMs: 3_600_000 };

describe("a worker with one process", () => {
  const scratch = new Scratch();
  let platform: Platform;
  let api: Platform["api"];
  let endless: { id: string };
  let easy: { id: string };

  beforeAll(async () => {
    const env = { SOLVEYARD_WORKER_MEMORY_MB: "4000" };
    platform = await startPlatform(scratch, { env, flags: ["--no-demo", "--workers", "1"] });
    api = platform.api;
    endless = await api.upload(ENDLESS);
    easy = await api.upload(fileOf(...Array(10).fill(ONE_PUSH)));
  });
  afterAll(() => scratch.close());

  const started = [];
  afterEach(async () => {
    for (const { id } of started.splice(0)) await api.send("POST", `/runs/${id}/cancel`).catch(() => {});
  });

  const worker = async () => (await api.get("/workers")).items[0];

  async function longSearch(settings = HOUR, collection = endless) {
    const run = await api.start(collection, settings);
    started.push(run);
    await until("the search has begun", async () => (await worker()).current.some(({ runId }) => runId === run.id));
    return run;
  }

  async function pause(run) {
    expect(await api.send("POST", `/runs/${run.id}/pause`)).toMatchObject({ paused: true, waiting: "it is paused" });
    return until("the search stands still", () => childrenOf(platform.service.pid).find(isStopped));
  }

  test("sets a long search aside for a short run, and goes on with it in the same process", async () => {
    const long = await longSearch();
    const [searcher] = childrenOf(platform.service.pid);
    expect((await api.run(easy, { memoryLimitMb: 100 })).counts.solved).toBe(10);
    await until("the search goes on", async () => (await worker()).suspended.length === 0 && !isStopped(searcher));
    expect([isAlive(searcher), (await api.get(`/runs/${long.id}`)).done]).toEqual([true, 0]);
  });

  test("says so when memory does not allow that, and lets the waiting run go next", async () => {
    const long = await longSearch();
    const large = await api.start(easy, { memoryLimitMb: 8000 });
    await api.waitFor(large, ({ waiting }) => /too little memory.*8000 MB/.test(waiting));
    await api.send("POST", `/runs/${long.id}/cancel`);
    expect((await api.waitFor(large)).counts.solved).toBe(10);
  });

  test("evicts a paused search for a run that lacks memory, and starts it again on resume", async () => {
    const long = await longSearch();
    const searcher = await pause(long);
    expect((await api.run(easy, { memoryLimitMb: 8000 })).counts.solved).toBe(10);
    await until("its memory is free", () => !isAlive(searcher));
    await api.send("POST", `/runs/${long.id}/resume`);
    await until("it has begun again", async () => (await worker()).current.some(({ runId }) => runId === long.id));
    expect(await api.get(`/runs/${long.id}`)).toMatchObject({ state: "running", done: 0 });
  });

  test("gives the same result for a search that was paused, without the pause in its time", async () => {
    const settings = { ...HOUR, stateLimit: 60_000 };
    const [plain] = await api.results(await api.run(endless, settings));
    const run = await longSearch(settings);
    await pause(run);
    await sleep(1500);
    expect(await api.get(`/runs/${run.id}`)).toMatchObject({ state: "running", done: 0 });
    expect((await platform.command(["resume", run.id])).stdout).toBe(`Run ${run.id} is running\n`);
    const { startedAt, finishedAt } = await api.waitFor(run);
    const [paused] = await api.results(run);
    expect({ ...paused, wallMs: 0, cpuMs: 0 }).toEqual({ ...plain, wallMs: 0, cpuMs: 0 });
    expect(paused.wallMs).toBeLessThan(Date.parse(finishedAt) - Date.parse(startedAt) - 1500);
    expect((await api.fetch(`/runs/${run.id}/pause`, { method: "POST" })).status).toBe(409);
  });

  test.skipIf(!hasServers)(
    "keeps the gains of a search that is cancelled, and the next one starts from them",
    async () => {
      const settings = { ...HOUR, solver: "optimize", options: { by: "moves" } };
      const run = await longSearch(settings);
      await until(
        "a solution is kept",
        async () => (await query(platform.env.DATABASE_URL, "SELECT kept FROM slices"))[0].kept,
      );
      expect((await api.send("POST", `/runs/${run.id}/cancel`)).counts).toMatchObject({ solved: 1, cancelled: 0 });
      const [kept] = await api.results(run);
      expect(kept.moves).toBeLessThanOrEqual(kept.stats.startMoves);
      const [next] = await api.results(await api.run(endless, { ...settings, stateLimit: 100 }));
      expect(next.stats.startMoves).toBe(kept.moves);
    },
  );

  test("leaves no suspended search behind when it is killed", async () => {
    const searcher = await pause(await longSearch());
    await platform.service.end("SIGKILL");
    await until("the solver process has gone", () => !isAlive(searcher));
  });
});
