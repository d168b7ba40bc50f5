// Best known results over the runs of built-in and external solvers.
import { readFileSync } from "node:fs";
import type { BestResult, Collection, Page } from "@solveyard/contracts";
import { parse } from "csv-parse/sync";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { CORNERED, CORRIDORS, corridor, NO_PLAYER, printed, STARVED, startWithSolvers } from "../reports/fixtures.ts";
import type { Api } from "../support/api.ts";
import { jsonLines, solveyard } from "../support/command.ts";
import type { Platform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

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

// Best known results follow a puzzle across collections, so no test may leave its own to the next.
afterEach(async () => {
  for (const { id } of (await api.get<Page<Collection>>("/collections")).items)
    await api.send("DELETE", `/collections/${id}`);
});

const best = ({ id }: Collection, ...flags: string[]) => printed<BestResult>(platform, ["best", id, ...flags]);

describe("best known results", () => {
  it("improve run by run, and fall back when a run is deleted", async () => {
    const collection = await api.upload(CORRIDORS + NO_PLAYER);
    const sources = async () => (await best(collection)).map(({ status, runId }) => [status, runId]).slice(0, 3);
    expect(await best(collection)).toMatchObject([
      ...Array(3).fill({ status: "cancelled", runId: null, proven: false }),
      { status: "invalid", message: expect.stringContaining("player") },
    ]);
    const long = await api.run(collection, { solver: "wanderer" });
    expect(await sources()).toEqual(Array(3).fill(["solved", long.id]));
    const short = await api.run(collection, STARVED);
    expect(await sources()).toEqual([short, short, long].map((run) => ["solved", run.id]));
    await api.send("DELETE", `/runs/${long.id}`);
    expect((await sources())[2]).toEqual(["gave-up", short.id]);
    const refuted = await api.run(collection, { solver: "pessimist" });
    expect(await sources()).toEqual([short, short, refuted].map((run) => ["solved", run.id]));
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

it("refuses an unknown collection or format with status 2", async () => {
  const { id } = await api.upload(corridor(1));
  for (const [args, words] of [
    [["999999"], "no such collection"],
    [[id, "--format", "pdf"], 'unknown format "pdf"'],
  ]) {
    expect(await platform.command(["best", ...args])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  }
});

it("takes a file to its best with one command", async () => {
  const file = scratch.file(
    "mine.sok",
    `My levels\n\n${TRADE}${corridor(2)}Solution\nlrlrRR\nA note.\n\n${CORNERED}${NO_PLAYER}`,
  );
  const improve = () =>
    platform.command(["improve", file, "--by", "moves", "--state-limit", "100000", "--output", file]);
  expect(await improve()).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringMatching(/solving: 1 solved, 1 unsolvable\n.*fewer moves: 2 solved/),
  });
  const improved = readFileSync(file, "utf8");
  expect(improved).toMatch(/^My levels\n[\s\S]*lrlrRR\nA note[\s\S]*no player/);
  const grades = jsonLines((await solveyard(["verify", file, "--json"])).stdout);
  const [shortest] = jsonLines(
    (await solveyard(["solve", "-", "--solver", "optimal-moves", "--json"], { input: TRADE })).stdout,
  );
  expect(grades.map(({ position, valid, moves }) => [position, valid, moves])).toEqual([
    [1, true, shortest.moves],
    [2, true, 6],
    [2, true, 2],
  ]);
  await improve();
  expect(readFileSync(file, "utf8")).toBe(improved);
});
