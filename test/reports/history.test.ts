import { type Collection, type HistoryItem, type Page, type Run, Suite } from "@solveyard/contracts";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api } from "../support/api.ts";
import type { Platform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { BFS, CORNERED, CORRIDORS, corridor, NO_PLAYER, printed, STARVED, startWithSolvers } from "./fixtures.ts";

const scratch = new Scratch();
let platform: Platform;
let api: Api;

beforeAll(async () => {
  platform = await startWithSolvers(scratch, "embedded");
  api = platform.api;
});
afterAll(() => scratch.close());

describe("history", () => {
  let collection: Collection;
  let runs: Run[];

  beforeAll(async () => {
    collection = await api.upload(CORRIDORS + CORNERED + NO_PLAYER);
    const starved = await api.run(collection, { ...STARVED, timeLimitMs: 4000, label: "Monday", tags: ["3f2a"] });
    const repeated = await api.run(collection, { solver: "optimal-pushes", repeats: 2 });
    const retry = await api.waitFor(await api.send("POST", `/runs/${starved.id}/retry`, { stateLimit: null }));
    runs = [starved, repeated, retry];
    await api.send("DELETE", `/runs/${(await api.run(collection, BFS)).id}`);
    await printed(platform, ["baseline", starved.id]);
  });

  it("scores each run as its results do, oldest first", async () => {
    const history = await printed<HistoryItem>(platform, ["history", collection.id]);
    expect(history).toMatchObject([
      { id: runs[0].id, solver: "bfs", baseline: true, puzzles: 5, solved: 2, unsolvable: 1 },
      { id: runs[1].id, solver: "optimal-pushes", baseline: false, puzzles: 5, solved: 3, unsolvable: 1 },
      { id: runs[2].id, parentId: runs[0].id, puzzles: 1, solved: 1 },
    ]);
    for (const item of history) {
      const tried = (await api.results(item)).filter(({ status }) => status !== "invalid");
      const costs = tried.map(({ status, cpuMs }) => (status === "gave-up" ? 2 * item.timeLimitMs : cpuMs));
      expect(item.par2Ms).toBeCloseTo(costs.reduce((sum, cost) => sum + cost) / tried.length, 2);
      expect(item.exploredPerPass).toBe(tried.reduce((sum, one) => sum + Number(one.explored), 0) / item.repeats);
      expect(item.solverVersion).toBe(tried[0].solverVersion);
    }
  });

  it("filters, keeps the latest, and pages", async () => {
    const ids = async (...flags: string[]) =>
      (await printed(platform, ["history", collection.id, ...flags])).map((run) => run.id);
    expect(await ids("--solver", "bfs")).toEqual([runs[0].id, runs[2].id]);
    expect(await ids("--limit", "2")).toEqual([runs[1].id, runs[2].id]);
    const route = `/collections/${collection.id}/history?limit=2`;
    const { nextCursor } = await api.get<Page<HistoryItem>>(route);
    expect(await api.get(`${route}&cursor=${nextCursor}`)).toMatchObject({
      items: [{ id: runs[2].id }],
      nextCursor: null,
    });
  });

  it("prints a table", async () => {
    const lines = (await platform.command(["history", collection.id])).stdout.split("\n");
    expect(lines[1]).toMatch(/finished +bfs +\S+ +2\/5 +1 +2(\.0\d)? s .* baseline, Monday, 3f2a$/);
    expect(lines[3]).toContain(`retry of ${runs[0].id}`);
  });
});

describe("a suite", () => {
  const upload = (text: string) => api.upload(text, "nightly");
  const ids = (runs: { id: string }[]) => runs.map(({ id }) => id);
  let [first, second]: Collection[] = [];
  let [pinned, head]: Run[] = [];

  beforeAll(async () => {
    first = await upload(CORRIDORS);
    pinned = await api.run(first, BFS);
    await api.send("PATCH", `/collections/${first.id}`, { baselineRunId: pinned.id });
    // The added level comes with a solution, which is kept as a run that nobody made.
    second = await upload(`${corridor(3)}Solution\nRRR\n\n${CORRIDORS}`);
    await api.run(second, BFS);
    head = await api.run(second, STARVED);
    await api.run(second, { ...BFS, positions: "1" });
    await api.run(await upload("8\n"));
    await api.send("DELETE", `/runs/${(await api.run(second, BFS)).id}`);
  });

  it("keeps its baseline and history when a level is added", async () => {
    expect(await api.get(`/compare?head=${head.id}`)).toMatchObject({
      base: { id: pinned.id },
      verdict: "worse",
      common: 3,
      lost: 1,
    });
    const { items } = await api.get<Page<HistoryItem>>(`/collections/${second.id}/history`);
    expect(items.map(({ baseline, puzzles, answered }) => [baseline, puzzles, answered])).toEqual([
      [true, 3, 3],
      [false, 4, 4],
      [false, 4, 3],
      [false, 1, 1],
    ]);
    const suite = Suite.parse(await api.get(`/collections/${first.id}/suite`));
    expect([ids(suite.versions), suite.baseline?.id]).toEqual([[second.id, first.id], pinned.id]);
  });

  it("offers its latest whole run for comparison, and lists it as a regression", async () => {
    const pair = { base: { id: pinned.id }, head: { id: head.id } };
    expect(await api.get(`/compare/suggestions?collectionId=${first.id}`)).toMatchObject({
      items: [{ ...pair, baseline: true }],
    });
    expect(await api.get("/regressions")).toMatchObject({ items: [{ ...pair, verdict: "worse", lost: 1 }] });
  });

  it("prefers a version's own baseline, and has none once the pinned runs are in the bin", async () => {
    await api.send("PATCH", `/collections/${second.id}`, { baselineRunId: head.id });
    expect(await api.get(`/compare?head=${pinned.id}`)).toMatchObject({ base: { id: pinned.id } });
    expect(await api.get("/regressions")).toMatchObject({ items: [] });
    await api.send("DELETE", `/collections/${first.id}`);
    await api.send("DELETE", `/runs/${head.id}`);
    expect(await api.get(`/collections/${second.id}/suite`)).toMatchObject({ versions: [{}], baseline: null });
  });
});

it.each([
  [["history", "999999"], "no such collection"],
  [["baseline", "999999"], "no such run"],
])("refuses %j with status 2", async (args, words) => {
  expect(await platform.command(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});
