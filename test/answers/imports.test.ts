// Answers go in, count as best known, and come out again with nothing lost.
import { once } from "node:events";
import { connect } from "node:net";
import type { Collection } from "@solveyard/contracts";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { corridor, NO_PLAYER, printed } from "../reports/fixtures.ts";
import type { Api } from "../support/api.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
let platform: Platform;
let api: Api;

beforeAll(async () => {
  platform = await startPlatform(scratch, { way: "embedded" });
  api = platform.api;
});
afterAll(() => scratch.close());

// Best known results follow a puzzle across collections, so each test has corridors of its own lengths.
const pushes = (count) => "R".repeat(count);
const best = async ({ id }, search = "") => (await api.get(`/collections/${id}/best${search}`)).items;
const post = ({ id }, body, search = "", headers = {}) =>
  api.fetch(`/imports?collectionId=${id}&solver=model${search}`, { method: "POST", body, headers });
const imported = async (...args) => (await post(...args)).json();

describe("an import", () => {
  it("keeps every row that names a puzzle, checked, as a run", async () => {
    const collection = await api.upload(corridor(1) + corridor(2) + corridor(3) + corridor(4) + NO_PLAYER);
    const rows = "position,solution,status,cpuMs\n2,RuR,,\n1,R,,5\n2,lr2R,,\n3,,unsolvable,\n5,R,,\n9,R,,\n";
    const flags = ["--collection", collection.id, "--solver", "model", "--solver-version", "7", "--json"];
    const { status, stdout, stderr } = await platform.command(["import", "-", ...flags], { input: rows });
    const run = JSON.parse(stdout);
    expect([status, stderr]).toEqual([1, expect.stringContaining("line 7: there is no puzzle at position 9")]);
    expect(run).toMatchObject({
      origin: "imported",
      state: "finished",
      solverVersions: ["7"],
      total: 5,
      done: 5,
      skipped: 1,
    });
    expect(run.counts).toMatchObject({ solved: 2, rejected: 1, error: 1, invalid: 1 });
    expect(await api.results(run)).toMatchObject([
      { position: 1, status: "solved", cpuMs: 5 },
      { position: 2, repeat: 1, status: "rejected", solution: "RuR", reason: "wall", failedAt: 2 },
      { position: 2, repeat: 2, status: "solved", solution: "lrRR", moves: 4 },
      { position: 3, status: "error", evidence: "checked", solution: "RRR" },
      { position: 5, status: "invalid" },
    ]);
    expect((await best(collection)).map((one) => [one.status, one.proven, one.runId])).toEqual([
      ["solved", true, run.id],
      ["solved", true, run.id],
      ["solved", true, run.id],
      ["cancelled", false, null],
      ["invalid", false, null],
    ]);
    expect((await api.get(`/collections/${collection.id}/puzzles/3/results`)).items).toMatchObject([{ proven: true }]);
    const rest = await api.run(collection, { unsolved: true });
    expect((await api.results(rest)).map(({ position }) => position)).toEqual([4]);
    const third = await api.run(await api.upload(corridor(3)));
    expect(await api.get(`/compare?base=${run.id}&head=${third.id}`)).toMatchObject({ common: 1, verdict: "better" });
  });

  it("takes every export as it is", async () => {
    const collection = await api.upload(corridor(5) + corridor(6));
    const run = await api.run(collection);
    for (const format of ["jsonl", "csv", "sok"]) {
      const again = await imported(collection, await api.text(`/runs/${run.id}/export?format=${format}&puzzle=true`));
      expect((await api.results(again)).map(({ solution }) => solution)).toEqual([pushes(5), pushes(6)]);
    }
  });

  it("makes one run of a repeated request, and none of a refused one", async () => {
    const collection = await api.upload(corridor(7));
    const send = () =>
      imported(collection, "position,solution\n1,urrrrrrrrrr", "&lenient=true", { "Idempotency-Key": "once" });
    const [first, second] = await Promise.all([send(), send()]);
    expect(first).toMatchObject({ id: second.id, counts: { solved: 1 } });
    for (const [body, words] of [
      ["position,solution\n2,R", "no puzzle at position 2"],
      ['position,solution\n1,R\n1,"R', "never closed"],
      ["", "found no answer"],
    ]) {
      expect(await imported(collection, body)).toMatchObject({ status: 400, detail: expect.stringContaining(words) });
    }
    expect((await post({ id: 999 }, "position,solution\n1,R")).status).toBe(404);
    expect((await api.get(`/runs?collectionId=${collection.id}`)).items).toHaveLength(1);
  });
});

describe("best known results", () => {
  it("follow a puzzle into another collection, and through the bin", async () => {
    const [one, other] = [await api.upload(corridor(8)), await api.upload(corridor(9, "nine") + corridor(8, "eight"))];
    const long = await imported(other, `position,solution\n2,lr${pushes(8)}`);
    const short = await imported(one, `position,solution\n1,${pushes(8)}`, "&label=Monday");
    const route = `/collections/${other.id}/puzzles/2`;
    const source = { runId: short.id, runLabel: "Monday", sourceCollectionId: one.id, sourcePosition: 1 };
    expect(await api.get(`${route}/best`)).toMatchObject({
      ...source,
      position: 2,
      title: "eight",
      moves: 8,
      optimal: null,
    });
    expect(await best(other, "?q=eig")).toEqual([await api.get(`${route}/best`)]);
    expect((await api.get(`${route}/results`)).items.map(({ runId }) => runId)).toEqual([short.id, long.id]);
    expect((await api.get(`${route}/results?runId=${long.id}&repeat=1`)).items).toMatchObject([{ moves: 10 }]);

    const news = await until("both runs are ranked", async () => {
      const { items } = await api.get("/best/recent?limit=2");
      return items[0]?.run.id === short.id && items;
    });
    expect(news).toMatchObject([
      { first: 0, shorter: 1 },
      { run: { id: long.id }, first: 1, shorter: 0 },
    ]);
    await api.send("DELETE", `/collections/${one.id}`);
    expect(await api.get(`${route}/best`)).toMatchObject({ runId: long.id });
    await api.send("POST", `/collections/${one.id}/restore`);
    const proof = await api.run(other, { solver: "optimal-pushes" });
    expect(await api.get(`${route}/best`)).toMatchObject({ ...source, optimal: "pushes", provenBy: proof.id });
  });

  it("count a stored solution of a level that starts solved under either rule", async () => {
    const collection = await api.upload("#######\n#     #\n# @*  #\n#######\n\nSolution\nRurrdL\n");
    await api.run(collection);
    expect([await best(collection), await best(collection, "?circular=true")]).toMatchObject([
      [{ solution: "" }],
      [{ solution: "RurrdL", optimal: null }],
    ]);
  });
});

describe("an author's file", () => {
  const DECORATED = `  *  ${"#".repeat(15)}\n#### # @$${" ".repeat(9)}.#\n     ${"#".repeat(15)}`;
  const FILE = [
    "Collection: Corridors\n:: a hidden comment\n\n",
    `Decorated\n\n${DECORATED}\nAuthor: A. Owner\n\nSolution\nlr${pushes(10)}\n\n`,
    `${corridor(11)}Solution\n${pushes(11)}\nSolver: by hand\n\n`,
    `${NO_PLAYER}${corridor(12)}A last remark.\n`,
  ].join("");
  let collection: Collection;
  beforeAll(async () => {
    collection = await api.upload(FILE, "mine.sok");
  });

  it("has its solutions counted as soon as it is uploaded", async () => {
    const { items } = await api.get(`/runs?collectionId=${collection.id}`);
    expect(items).toMatchObject([{ origin: "imported", selection: "stored", total: 2 }]);
    expect((await best(collection)).map(({ moves }) => moves)).toEqual([12, 11, null, null]);
  });

  it("comes back with every line, and with only the solutions that are new or better", async () => {
    const exportOf = ({ id }) => api.text(`/collections/${id}/best/export?format=sok`);
    expect(await exportOf(collection)).toBe(FILE);
    const run = await api.run(collection, { repeats: 2 });
    const sok = await exportOf(collection);
    const lines = sok.split("\n");
    let at = -1;
    for (const line of FILE.trimEnd().split("\n")) {
      at = lines.indexOf(line, at + 1);
      expect(at, line).not.toBe(-1);
    }
    expect(lines.filter((line) => /^R+$/.test(line))).toEqual([10, 11, 12].map(pushes));
    expect(await api.text(`/runs/${run.id}/export?format=sok`)).toBe(sok);
    expect(await exportOf(await api.upload(sok, "again.sok"))).toBe(sok);
  });

  it("gives its puzzles uncropped, in the order and with the filter of the list", async () => {
    const run = await api.run(collection);
    const csv = await api.text(`/runs/${run.id}/export?format=csv&puzzle=true&status=solved&sort=moves&order=desc`);
    const rows = parse(csv, { columns: true });
    expect(rows.map(({ position }) => position)).toEqual(["4", "2", "1"]);
    expect(rows[2].puzzle.trimEnd()).toBe(DECORATED);
    expect(csv).toMatch(
      /^file,index,position,title,kind,hash,solver,solverVersion,repeat,status,limit,message,solution,moves,pushes,steps,optimal,explored,wallMs,cpuMs,peakBytes,warnings,stats,machine,.*,failedAt,.*puzzle\r\n/,
    );
    const results = await printed(platform, ["best", collection.id, "--with-puzzle"]);
    expect(results.map(({ puzzle }) => puzzle.trimEnd().split("\n").at(-2))).toEqual([
      DECORATED.split("\n")[1],
      expect.any(String),
      "# $.#",
      expect.any(String),
    ]);
  });
});

it("resets the connection of an export that is cut, which even a client of HTTP/1.0 sees", async () => {
  const collection = await api.upload("8\n", "queens.txt");
  const row = `${JSON.stringify({ position: 1, solution: "0 ".repeat(500_000) })}\n`;
  const run = await imported(collection, row.repeat(40));
  const socket = connect({ port: Number(new URL(api.url).port), host: "127.0.0.1", allowHalfOpen: true });
  socket.write(`GET /api/v1/runs/${run.id}/export HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n`);
  await new Promise((resolve) => socket.once("readable", resolve));
  await api.send("DELETE", `/runs/${run.id}?purge=true`);
  // Node takes a reset that arrives with the last data for the end. A write then shows it, and succeeds after a true end.
  socket.on("end", () => socket.write("\n", (error) => error || socket.destroy())).resume();
  await expect(once(socket, "close")).rejects.toThrow("ECONNRESET");
});
