// A model's answers are judged as samples, with the same figures from the store, from its exports and from files of grades.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Collection } from "@solveyard/contracts";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { corridor } from "./fixtures.ts";

const SIZE = 40;
const scratch = new Scratch();
let platform: Platform;
let collection: Collection;
let folder: string;
let levels: string;

async function saved(name, text) {
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

beforeAll(async () => {
  platform = await startPlatform(scratch, { way: "embedded" });
  folder = scratch.folder();
  const text = Array.from({ length: SIZE }, (_, index) => corridor(index + 1)).join("") + corridor(1);
  levels = await saved("levels.sok", text);
  collection = await platform.api.upload(text);
});
afterAll(() => scratch.close());

/** `tallyAt` gives a puzzle's valid attempts and all its attempts. */
function answers(tallyAt, prefix = "") {
  const rows = Array.from({ length: SIZE }, (_, index) => index + 1).flatMap((position) => {
    const [valid, attempts] = tallyAt(position);
    const solution = (at) => (at < valid ? prefix + "R".repeat(position) : "");
    return Array.from({ length: attempts }, (_, at) => JSON.stringify({ position, solution: solution(at) }));
  });
  return rows.join("\n");
}

const imported = (body, search = "", { id } = collection) =>
  platform.api.text(`/imports?collectionId=${id}&solver=model${search}`, { method: "POST", body }).then(JSON.parse);
const compared = (base, head) => platform.api.get(`/compare?base=${base.id}&head=${head.id}`);
const printed = async (...args) => JSON.parse((await platform.command([...args, "--json"])).stdout);
const graded = (name, input, ...flags) =>
  platform.command(["verify", levels, "--answers", "-", "--json", ...flags], { input }).then(async (ending) => ({
    ...ending,
    path: await saved(name, ending.stdout),
  }));

describe("samples", () => {
  it.each([
    ["better", (at) => [Number(at <= 5), 1], (at) => [Number(at > 2), 1]],
    ["same", (at) => [at % 2, 1], (at) => [Number(at % 2 === 0 && at > 2), 1]],
    ["worse", () => [4, 4], () => [1, 4]],
    ["worse", () => [1, 1], (at) => [1, Number(at <= 4)]],
  ])("are %s by their shares of valid attempts", async (verdict, base, head) => {
    const comparison = await compared(await imported(answers(base)), await imported(answers(head)));
    expect(comparison).toMatchObject({ verdict, regression: verdict === "worse", common: SIZE });
  });

  it("give the same figures from the store, from exports and from grades", async () => {
    const bodies = [answers((at) => [1, at <= 10 ? 4 : 0]), answers((at) => [3, at > 5 && at <= 30 ? 4 : 0], "uu")];
    const runs = [await imported(bodies[0], "&lenient=true"), await imported(bodies[1], "&lenient=true")];
    const grades = [await graded("a.jsonl", bodies[0], "--lenient"), await graded("b.jsonl", bodies[1], "--lenient")];
    expect(grades[0].stderr).toContain("10 of 40 puzzles solved");
    const exports = await Promise.all(
      runs.map(async ({ id }) => saved(`${id}.csv`, await platform.api.text(`/runs/${id}/export?format=csv`))),
    );
    const stored = await compared(runs[0], runs[1]);
    const passAt = { base: { 1: 0.0625, 2: 0.125, 4: 0.25 }, head: { 1: 0.46875, 2: 0.625, 4: 0.625 } };
    expect(stored).toMatchObject({ verdict: "better", answered: { base: 10, head: 25 }, passAt, lost: 5, gained: 25 });
    expect(stored.lengths).toMatchObject([{ longer: 0 }, { measure: "moves", longer: 5 }]);
    const rows = [
      { answered: 25, passAt: passAt.head, unique: 20 },
      { answered: 10, passAt: passAt.base, unique: 5 },
    ];
    const report = { puzzles: SIZE, rows, virtualBest: { answered: 30 } };
    expect(await platform.api.get(`/report?runs=${runs[0].id},${runs[1].id}`)).toMatchObject(report);
    const { verdict, answered, shares, counts, lengths } = stored;
    for (const paths of [exports, grades.map(({ path }) => path)]) {
      expect(await printed("compare", ...paths)).toMatchObject({ verdict, answered, shares, counts, lengths, passAt });
      expect(await printed("report", ...paths)).toMatchObject(report);
    }
    expect(await platform.api.results(runs[0])).toContainEqual(expect.objectContaining({ timeLimitMs: null }));
    const markdown = await platform.api.text(`/compare?base=${runs[0].id}&head=${runs[1].id}&format=markdown`);
    expect(markdown).toMatch(/none.*10 of 40/);
  });

  it("count a row whose answer cannot be read as a failed attempt", async () => {
    const good = answers(() => [4, 4]);
    const unreadable = [{ solution: { error: "timeout" } }, { error: "timeout" }, { solution: "R", status: [] }];
    const rows = answers(() => [1, 1])
      .split("\n")
      .flatMap((row, at) => [row, ...unreadable.map((cells) => JSON.stringify({ position: at + 1, ...cells }))]);
    const expected = { verdict: "worse", passAt: { head: { 1: 0.25 } } };
    expect(await compared(await imported(good), await imported(rows.join("\n")))).toMatchObject(expected);
    const grades = [await graded("good.jsonl", good), await graded("unreadable.jsonl", rows.join("\n"))];
    expect(await printed("compare", grades[0].path, grades[1].path)).toMatchObject(expected);
  });

  it("may bring their own puzzles, and a row that brings none costs only itself", async () => {
    const rows = [{ solution: "R" }, ...["R", {}].map((solution) => ({ puzzle: corridor(1), solution }))];
    const input = `${rows.map((row) => JSON.stringify(row)).join("\n")}\n{"puzzle":\n`;
    const { stdout } = await platform.command(["verify", "--answers", "-", "--json"], { input });
    const report = await printed("report", await saved("own.jsonl", stdout));
    expect(report).toMatchObject({ puzzles: 1, rows: [{ passAt: { 1: 0.5, 2: 1 } }] });
  });

  it("are refused where a file lacks puzzles and the other is of another collection", async () => {
    const body = answers((at) => [1, Number(at <= 4)]);
    const { path, stdout } = await graded("few.jsonl", body);
    const other = await saved("other.jsonl", stdout.replaceAll('"collectionSize":40', '"collectionSize":50'));
    expect(await platform.command(["compare", path, other])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another collection"),
    });
  });

  it("compare as the run that they were exported from, under its rules", async () => {
    const loop = await platform.api.upload("####\n#@*#\n####\n");
    const run = await platform.api.run(loop, { options: { circular: true } });
    const input = await platform.api.text(`/runs/${run.id}/export`);
    const flags = ["--collection", loop.id, "--solver", "copy", "--option", "circular=true", "--json"];
    const copy = JSON.parse((await platform.command(["import", "-", ...flags], { input })).stdout);
    expect(copy).toMatchObject({ options: { circular: true }, counts: { unsolvable: 1 } });
    expect(await compared(run, copy)).toMatchObject({ verdict: "same", lost: 0, answered: { base: 1, head: 1 } });
  });

  it("are also the seeds of a report's row, which compare as they rank", async () => {
    const seeds = async (stateLimit) => {
      const runs = [];
      for (const seed of [1, 2]) runs.push(await platform.api.run(collection, { solver: "bfs", stateLimit, seed }));
      return { id: runs.map(({ id }) => id).join() };
    };
    const [base, head] = [await seeds(100_000), await seeds(10)];
    const { rows } = await platform.api.get(`/report?runs=${base.id},${head.id}`);
    expect(await compared(base, head)).toMatchObject({
      verdict: "worse",
      answered: { base: rows[0].answered, head: rows[1].answered },
      runIds: { base: rows[0].runIds, head: rows[1].runIds },
    });
    expect((await platform.api.fetch(`/compare?base=${base.id},${head.id}&head=${head.id}`)).status).toBe(400);
  });
});
