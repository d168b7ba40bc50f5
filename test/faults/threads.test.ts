// Searches on several threads, and what a long search shows of itself, in `solve` and on workers.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WAREHOUSE } from "../../packages/kinds/sokoban/src/auto/testing/samples.ts";
import { printLevel } from "../../packages/kinds/sokoban/src/level.ts";
import type { Api } from "../support/api.ts";
import { COMMAND, jsonLines, solveyard } from "../support/command.ts";
import { ENDLESS, fileOf, ONE_PUSH } from "../support/levels.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { until } from "../support/wait.ts";

const KIND = fileURLToPath(new URL("../kinds/threaded.mjs", import.meta.url));
const LAMPS = "lamps: x.x\n";

async function solve(input, ...flags) {
  return jsonLines((await solveyard(["solve", "-", "--json", "--jobs", "1", ...flags], { input })).stdout);
}

test.each([
  [
    "answers",
    [],
    { status: "solved", solution: "0 2", threads: 3, explored: 37, peakBytes: 3000, stats: { heard: "5,1005" } },
  ],
  ["proves", [], { status: "unsolvable", proofChecked: true }],
  ["keeps", ["--state-limit", "100"], { status: "solved", solution: "0 2", explored: 100 }],
  ["fills", [], { status: "gave-up", limit: "memory", explored: 52 }],
  ["spins", ["--time-limit", "200ms"], { status: "gave-up", limit: "time", backstop: false }],
  ["throws", [], { status: "error", message: expect.stringContaining("the solver failed: Cannot read") }],
  [
    "dies",
    ["--repeats", "1"],
    { status: "error", message: expect.stringContaining("a thread of the search died: exit status 7") },
  ],
])("a further thread that %s, twice in one process", async (solver, flags, expected) => {
  const results = await solve(LAMPS, "--kinds", KIND, "--solver", solver, "--threads", "3", "--repeats", "2", ...flags);
  expect(results).toMatchObject(solver === "dies" ? [expected] : [expected, expected]);
});

test("a solver that cannot use threads says which can", async () => {
  const { status, stderr } = await solveyard(["solve", "-", "--solver", "bfs", "--threads", "2"], { input: ONE_PUSH });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/bfs cannot use more than one thread \(.*can: auto/)]);
});

test.each(["2", "3"])("Sokoban's searches on %s threads repeat exactly", async (threads) => {
  const flags = ["--threads", threads, "--repeats", "2", "--state-limit", "20000"];
  const results = await solve(fileOf(printLevel(WAREHOUSE), ENDLESS), ...flags);
  const found = results.map(({ status, solution, explored, peakBytes, stats }) => ({
    status,
    solution,
    explored,
    peakBytes,
    stats,
  }));
  expect(found[0].status).toBe("solved");
  expect([found[1], found[3]]).toEqual([found[0], found[2]]);
});

test.runIf(process.platform === "linux")("a terminal shows a long search under the progress line", () => {
  const scratch = new Scratch();
  onTestFinished(() => scratch.close());
  const flags = "--solver bfs --time-limit 1500ms --jobs 1";
  const command = `"${process.execPath}" "${COMMAND}" solve "${scratch.file("level.xsb", ENDLESS)}" ${flags}`;
  const { stdout } = spawnSync("script", ["-qc", command, "/dev/null"], { encoding: "utf8" });
  expect(stdout).toMatch(/\n {2}puzzle 1: [\d.]+ m?s, [\d,]+ explored/);
});

describe("on a worker with two processes", () => {
  const scratch = new Scratch();
  let api: Api;
  beforeAll(async () => {
    ({ api } = await startPlatform(scratch, { flags: ["--no-demo", "--kinds", KIND] }));
  });
  afterAll(() => scratch.close());
  const searchesOf = async (run) => (await api.get(`/runs/${run.id}/searches`)).items;
  const searchWhere = (run, holds) => until("a search shows it", async () => (await searchesOf(run)).find(holds));
  async function load() {
    const [{ current, suspended }] = (await api.get("/workers")).items;
    const metrics = await (await fetch(`${api.url}/metrics`)).text();
    const busy = Number(/^solveyard_solver_processes\{state="busy"\} (\d+)/m.exec(metrics)[1]);
    return { busy, current: current.length, suspended: suspended.length > 0 };
  }

  test("a retry keeps the threads, unless it names another solver", async () => {
    const run = await api.run(await api.upload(LAMPS, "input"), { solver: "fills", threads: 3 });
    expect(await api.results(run)).toMatchObject([{ limit: "memory", threads: 3, explored: 52 }]);
    expect((await api.send("POST", `/runs/${run.id}/retry`, {})).threads).toBe(3);
    expect((await api.send("POST", `/runs/${run.id}/retry`, { solver: "tidy" })).threads).toBe(1);
  });

  test("a search on two threads takes both, shows its progress, gives way, and can be paused and cancelled", async () => {
    const run = await api.start(await api.upload(LAMPS.repeat(2), "input"), {
      solver: "spins",
      threads: 2,
      timeLimitMs: 600_000,
    });
    const first = await searchWhere(run, ({ explored }) => explored > 0);
    await searchWhere(run, ({ cpuMs }) => cpuMs > first.cpuMs + 1000);
    expect(await searchesOf(run)).toMatchObject([{ position: 1, suspended: false, stats: { heard: "1009" } }]);
    expect(await load()).toEqual({ busy: 2, current: 2, suspended: false });
    expect((await api.run(await api.upload(ONE_PUSH))).counts.solved).toBe(1);
    await api.send("POST", `/runs/${run.id}/pause`);
    await searchWhere(run, ({ suspended }) => suspended);
    expect(await load()).toEqual({ busy: 0, current: 0, suspended: true });
    await api.send("POST", `/runs/${run.id}/cancel`);
    expect(await searchesOf(run)).toEqual([]);
  });

  test("an optimal search shows its bounds, and leaves its solution when it is cancelled", async () => {
    const run = await api.start(await api.upload(ENDLESS), { solver: "optimal-moves", timeLimitMs: 600_000 });
    const { stats } = await searchWhere(run, ({ stats, cpuMs }) => stats.upperBound && cpuMs > 2500);
    expect(stats).toMatchObject({ lowerBound: expect.any(Number), boundMeasure: "moves" });
    await api.send("POST", `/runs/${run.id}/cancel`);
    expect(await api.results(run)).toMatchObject([{ status: "gave-up", limit: null, evidence: "checked" }]);
  });
});
