import type { BestResult, Collection, HistoryItem, Page, Run } from "@solveyard/contracts";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api } from "../support/api.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import type { Platform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { BFS, CORNERED, CORRIDORS, corridor, NO_PLAYER, printed, STARVED, startWithSolvers } from "./fixtures.ts";

/** Fewest pushes and fewest moves need different solutions. */
const TRADE = "; trade\n\n#######\n#   #@#\n#   $ #\n#     #\n#   . #\n#  . ##\n#######\n\n";
const STARTS_SOLVED = "; starts solved\n\n#######\n#     #\n# @*  #\n#     #\n#######\n\n";

const scratch = new Scratch();
let platform: Platform;
let api: Api;

beforeAll(async () => {
  platform = await startWithSolvers(scratch, "embedded");
  api = platform.api;
});
afterAll(() => scratch.close());

const best = ({ id }: Collection, ...flags: string[]) => printed<BestResult>(platform, ["best", id, ...flags]);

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
    expect(lines[1]).toMatch(/finished +bfs +\S+ +2\/5 +1 +2\.0 s .* baseline, Monday, 3f2a$/);
    expect(lines[3]).toContain(`retry of ${runs[0].id}`);
  });
});

describe("best known results", () => {
  it("improve run by run, and fall back when a run is deleted", async () => {
    const collection = await api.upload(CORRIDORS + NO_PLAYER);
    const sources = async () => (await best(collection)).map(({ status, runId }) => [status, runId]).slice(0, 3);
    expect(await best(collection)).toMatchObject([
      ...Array(3).fill({ status: "cancelled", runId: null, proven: false }),
      { status: "invalid", message: expect.stringContaining("player") },
    ]);
    const wrong = await api.run(collection, { solver: "pessimist" });
    expect((await best(collection))[0]).toMatchObject({ status: "unsolvable", runId: wrong.id, proven: false });
    expect((await platform.command(["best", collection.id])).stdout).toContain("unchecked");
    const long = await api.run(collection, { solver: "wanderer" });
    expect(await sources()).toEqual(Array(3).fill(["solved", long.id]));
    const short = await api.run(collection, STARVED);
    expect(await sources()).toEqual([short, short, long].map((run) => ["solved", run.id]));
    await api.send("DELETE", `/runs/${long.id}`);
    expect((await sources())[2]).toEqual(["unsolvable", wrong.id]);
  });

  it("keep the first of equals, with a later run's proof", async () => {
    const collection = await api.upload(corridor(3));
    const first = await api.run(collection, { solver: "direct" });
    expect(await best(collection)).toMatchObject([{ runId: first.id, optimal: null }]);
    await api.run(collection, { solver: "optimal-pushes" });
    expect(await best(collection)).toMatchObject([{ runId: first.id, solver: "direct", optimal: "pushes" }]);
  });

  it("follow the chosen measure and rule", async () => {
    const collection = await api.upload(TRADE + STARTS_SOLVED);
    const runs = [];
    for (const solver of ["optimal-pushes", "optimal-moves"]) runs.push(await api.run(collection, { solver }));
    const circular = await api.run(collection, { solver: "optimal-pushes", options: { circular: true } });
    const [byPushes, empty] = await best(collection);
    const [byMoves] = await best(collection, "--by", "moves");
    expect([byPushes, byMoves]).toMatchObject([
      { runId: runs[0].id, optimal: "pushes" },
      { runId: runs[1].id, optimal: "moves" },
    ]);
    expect(byMoves.moves).toBeLessThan(Number(byPushes.moves));
    expect(empty.solution).toBe("");
    expect((await best(collection, "--circular"))[1]).toMatchObject({ runId: circular.id, pushes: 2 });
  });

  it("join a run and its retry, in pages and in every export", async () => {
    const levels = corridor(1, "=SUM(1)") + corridor(30) + CORNERED + corridor(2);
    const collection = await api.upload(levels);
    const starved = await api.run(collection, STARVED);
    expect(await best(collection, "--status", "gave-up")).toMatchObject([{ title: "corridor 30", proven: false }]);
    const [retry] = await printed(platform, ["retry", starved.id, "--state-limit", "100000", "--wait"]);
    const { stdout } = await platform.command(["best", collection.id, "--status", "gave-up"]);
    expect(stdout).toBe(`Best known for collection ${collection.id}: 0 gave-up\n`);
    const all = await best(collection);
    expect(all.map((one) => one.runId)).toEqual([starved.id, retry.id, starved.id, starved.id]);
    expect(all.every((one) => one.proven)).toBe(true);

    const route = `/collections/${collection.id}/best?status=solved&limit=2`;
    const first = await api.get<Page<BestResult>>(route);
    const second = await api.get<Page<BestResult>>(`${route}&cursor=${first.nextCursor}`);
    expect([...first.items, ...second.items, second.nextCursor]).toEqual([all[0], all[1], all[3], null]);

    const exported = async (format: string) =>
      (await platform.command(["best", collection.id, "--format", format])).stdout;
    expect(parse(await exported("csv"), { columns: true })).toMatchObject([
      { title: "'=SUM(1)", solution: "R" },
      { runId: retry.id, proven: "true", pushes: "30" },
      { status: "unsolvable" },
      { solution: "RR" },
    ]);
    const sok = await exported("sok");
    expect(sok).toContain("R".repeat(30));
    const reread = jsonLines<BestResult>((await solveyard(["check", "-", "--json"], { input: sok })).stdout);
    expect(reread.map(({ hash, title }) => [hash, title])).toEqual(all.map(({ hash, title }) => [hash, title]));
  });

  it("export a solution that is too long for a page", async () => {
    const collection = await api.upload("8\n100000\n9\n", "queens.txt");
    const results = await api.results(await api.run(collection));
    const { items } = await api.get<Page<BestResult>>(`/collections/${collection.id}/best`);
    expect(items[1]).toMatchObject({ solution: null, solutionUrl: expect.stringContaining("/solution") });
    expect((await best(collection)).map((one) => one.solution)).toEqual(results.map((one) => one.solution));
  });
});

it.each([
  [["history", "999999"], "no such collection"],
  [["best", "999999"], "no such collection"],
  [["best", "1", "--format", "pdf"], 'unknown format "pdf"'],
  [["baseline", "999999"], "no such run"],
])("refuses %j with status 2", async (args, words) => {
  expect(await platform.command(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
});
