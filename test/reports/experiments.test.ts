// Experiments and reports on a server, and a solver that is rebuilt while its worker runs.
import { writeFileSync } from "node:fs";
import { type Collection, type Experiment, ExperimentDetail, type Page, Report } from "@solveyard/contracts";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api } from "../support/api.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { corridor, printed } from "./fixtures.ts";

const scratch = new Scratch();
const program = scratch.file("mine.sh", 'echo "solution: R"');
let platform: Platform;
let api: Api;
let boards: Collection;

beforeAll(async () => {
  const answer = { format: "text", solution: "^solution: (.*)$", gaveUp: "^gave up$" };
  const solvers = [
    { name: "mine", kind: "sokoban", version: "1", command: ["sh", program], answer },
    { name: "waits", kind: "queens", version: "1", command: ["sleep", "600"], answer },
  ];
  const env = { SOLVEYARD_SOLVERS: scratch.file("solvers.json", JSON.stringify({ solvers })) };
  platform = await startPlatform(scratch, { env });
  api = platform.api;
  boards = await api.upload("3\n8\n9\n8\n", "boards.txt");
});
afterAll(() => scratch.close());

const start = (body: object, headers = {}) =>
  api.fetch("/experiments", { method: "POST", headers, body: JSON.stringify({ collectionId: boards.id, ...body }) });

describe("an experiment", () => {
  let experiment: ExperimentDetail;

  beforeAll(async () => {
    const solvers = ["--solver", "backtracking", "--solver", "min-conflicts"];
    const flags = ["--sweep", "noise=0.01,0.2", "--seeds", "2", "--option", "restarts=20", "--label", "<b>noise</b>"];
    const [reply] = await printed(platform, ["submit", "--collection", boards.id, ...solvers, ...flags, "--wait"]);
    experiment = ExperimentDetail.parse(reply);
  });

  it("has a run for each combination, with the options that its solver takes", async () => {
    expect(experiment).toMatchObject({ state: "finished", label: "<b>noise</b>", total: 24, done: 24 });
    expect(experiment.runs.map(({ solver, options, seed }) => [solver, options.noise, options.restarts, seed])).toEqual(
      [
        ["backtracking", undefined, undefined, 1],
        ["backtracking", undefined, undefined, 2],
        ["min-conflicts", 0.01, 20, 1],
        ["min-conflicts", 0.01, 20, 2],
        ["min-conflicts", 0.2, 20, 1],
        ["min-conflicts", 0.2, 20, 2],
      ],
    );
    const { items } = await api.get<Page<Experiment>>(`/experiments?collectionId=${boards.id}`);
    expect(items).toMatchObject([{ id: experiment.id, runIds: experiment.runIds }]);
  });

  it("is reported in one table, as its results add up", async () => {
    const report = Report.parse(await api.get(`/report?experiment=${experiment.id}`));
    expect(report).toMatchObject({ puzzles: 3, virtualBest: { answered: 3 } });
    expect(report.rows[0]).toMatchObject({ name: "backtracking", runIds: experiment.runIds.slice(0, 2), answered: 3 });
    expect(report.rows.map(({ name }) => name).sort()).toEqual([
      "backtracking",
      "min-conflicts noise=0.01",
      "min-conflicts noise=0.2",
    ]);
    const results = await api.results(experiment.runs[0]);
    const [three, eight, nine, eightAgain] = results.map(({ cpuMs }) => cpuMs);
    const alone = await api.get<Report>(`/report?runs=${experiment.runIds[0]}`);
    expect(alone.rows[0].par2).toBeCloseTo((three + nine + (eight + eightAgain) / 2) / 3, 3);
  });

  it("gets the same report from its exported files, mixed with runs", async () => {
    const ids = [experiment.runIds[0], experiment.runIds[2]];
    const file = scratch.file("run.jsonl", await api.text(`/runs/${ids[1]}/export`));
    const [local] = await printed<Report>(platform, ["report", ids[0], file]);
    local.rows[1].runIds = [ids[1]];
    expect(local).toEqual(await api.get(`/report?runs=${ids}`));
  });

  it.each([
    ["csv", "text/csv", /^name,solver,.*\r\nbacktracking,/],
    ["markdown", "text/markdown", /^## 6 runs on 3 queens puzzles\n/],
    ["latex", "application/x-latex", /\\begin\{tabular\}/],
    ["html", "text/html", /^<!doctype html>.*<polyline/s],
  ])("is served as %s", async (format, type, pattern) => {
    const response = await api.fetch(`/report?experiment=${experiment.id}&format=${format}`);
    expect(response.headers.get("content-type")).toBe(`${type}; charset=utf-8`);
    expect(await response.text()).toMatch(pattern);
  });

  it("is started once for one key, can be cancelled, and goes with its last run", async () => {
    const waiting = { solvers: ["waits"], seeds: 2, timeLimitMs: 600_000 };
    const response = await start(waiting, { "Idempotency-Key": "once" });
    expect(response.status).toBe(202);
    const { id, runIds } = await response.json();
    expect(await (await start(waiting, { "Idempotency-Key": "once" })).json()).toMatchObject({ id, runIds });
    expect(await printed(platform, ["experiments", id, "--cancel"])).toMatchObject([{ state: "cancelled" }]);
    expect(await api.get(`/report?experiment=${id}`)).toMatchObject({ rows: [{ answered: 0, incomplete: true }] });
    for (const run of runIds) await api.send("DELETE", `/runs/${run}`);
    expect((await api.fetch(`/experiments/${id}`)).status).toBe(404);
  });
});

it.each([
  [{ solvers: ["auto", "nobody"] }, 'unknown queens solver "nobody"'],
  [{ solvers: ["auto", "tabu"], sweep: { noise: [0.1] } }, 'none of these solvers has the option "noise"'],
  [{ solvers: ["tabu"], sweep: { tenure: [1, -1] } }, "tenure"],
  [{ solvers: ["tabu"], sweep: { tenure: [1] }, options: { tenure: 2 } }, "both set and swept"],
  [{ solvers: ["auto", "tabu"], seeds: 501 }, "would have 1002"],
  [{ seeds: 2, seed: 2 ** 32 - 1 }, "largest seed"],
])("refuses %j, and starts nothing", async (body, words) => {
  const before = await api.text("/runs?limit=1");
  const response = await start(body);
  expect([response.status, (await response.json()).detail]).toEqual([400, expect.stringContaining(words)]);
  expect(await api.text("/runs?limit=1")).toBe(before);
});

it("loses every puzzle to a program that was rebuilt to answer nothing, and ranks no two kinds together", async () => {
  const collection = await api.upload(corridor(1));
  const before = await api.run(collection, { solver: "mine" });
  writeFileSync(program, 'echo "gave up"');
  const after = await api.run(collection, { solver: "mine" });
  expect(await api.get(`/compare?base=${before.id}&head=${after.id}`)).toMatchObject({ verdict: "worse", lost: 1 });
  const queens = await api.run(boards);
  await expect(api.get(`/report?runs=${before.id},${queens.id}`)).rejects.toThrow(/400.*sokoban.*queens/);
  await expect(api.get(`/report?runs=${before.id},999999`)).rejects.toThrow(/404.*999999/);
});
