import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ChangeList,
  type Collection,
  type ComparedPuzzle,
  Comparison,
  type Page,
  type Run,
  RunTimes,
  Scatter,
} from "@solveyard/contracts";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Api } from "../support/api.ts";
import { Running } from "../support/command.ts";
import type { Platform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";
import { BFS, CORNERED, CORRIDORS, corridor, NO_PLAYER, printed, STARVED, startWithSolvers } from "./fixtures.ts";

const scratch = new Scratch();
const signFile = join(scratch.folder(), "slow");
let platform: Platform;
let api: Api;
let corridors: Collection;
let whole: Run;
let starved: Run;

beforeAll(async () => {
  platform = await startWithSolvers(scratch, undefined, signFile);
  api = platform.api;
  corridors = await api.upload(CORRIDORS);
  whole = await api.run(corridors, BFS);
  starved = await api.run(corridors, STARVED);
});
afterAll(() => scratch.close());

const pair = (base: Run, head: Run) => `base=${base.id}&head=${head.id}`;
const compare = async (base: Run, head: Run) => Comparison.parse(await api.get(`/compare?${pair(base, head)}`));
const runBy = (solver: string, settings = {}) => api.run(corridors, { solver, ...settings });
const gate = (...runs: Run[]) => platform.command(["compare", ...runs.map((run) => run.id), "--fail-on-regression"]);

/** One puzzle a page, so that every cursor is used. */
async function listed(base: Run, head: Run, list: string) {
  const puzzles = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const route = `/compare/puzzles?${pair(base, head)}&list=${list}&limit=1${cursor && `&cursor=${cursor}`}`;
    const page: Page<ComparedPuzzle> = await api.get(route);
    puzzles.push(...page.items);
    cursor = page.nextCursor;
  }
  return puzzles;
}

const titles = async (base: Run, head: Run, list: string) => (await listed(base, head, list)).map((one) => one.title);

describe("verdicts", () => {
  it("is worse for a lost puzzle, which fails only a call that asks for it", async () => {
    expect(await printed(platform, ["compare", whole.id, starved.id])).toMatchObject([
      { verdict: "worse", common: 3, lost: 1, gained: 0, contradictions: 0, exploredRatio: { value: 1, count: 2 } },
    ]);
    const { status, stdout } = await gate(whole, starved);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^Run \d+ against run \d+: worse\n/);
    expect(stdout).toMatch(/corridor 30 +solved in .* → gave up at the state limit/);
  });

  it("fails the call even if nobody reads the report", async () => {
    const unread = new Running(["compare", whole.id, starved.id, "--fail-on-regression", "--url", platform.url]);
    unread.child.stdout?.destroy();
    expect((await unread.ended).status).toBe(1);
  });

  it("is better the other way round", async () => {
    expect(await compare(starved, whole)).toMatchObject({ verdict: "better", gained: 1, lost: 0 });
    expect((await gate(starved, whole)).status).toBe(0);
  });

  it("is mixed for a loss beside a gain, and each count leads to its puzzles", async () => {
    const head = await runBy("not-the-first");
    const { verdict, counts } = await compare(starved, head);
    expect(verdict).toBe("mixed");
    expect(await titles(starved, head, "lost")).toEqual(["corridor 1"]);
    expect(await printed(platform, ["compare", starved.id, head.id, "--list", "gained"])).toMatchObject([
      { title: "corridor 30", base: { status: "gave-up", limit: "states" }, head: { status: "solved", pushes: 30 } },
    ]);
    for (const list of ChangeList.options) expect(await listed(starved, head, list), list).toHaveLength(counts[list]);
    expect((await gate(starved, head)).status).toBe(1);
  });

  it("blames the run that calls a solved puzzle unsolvable, and reports that first", async () => {
    const wrong = await runBy("pessimist");
    expect(await compare(starved, wrong)).toMatchObject({ verdict: "worse", gained: 0 });
    expect(await compare(wrong, whole)).toMatchObject({ verdict: "better", contradictions: 3 });
    const { status, stdout } = await gate(starved, wrong);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Contradictions \(\d\).*the head says unsolvable, but a solution exists/s);
  });

  it("takes the geometric mean of lengths, which decide when no puzzle flips", async () => {
    const lengths = [1, 2, 3, 4, 5, 6];
    const six = await api.upload(lengths.map((length) => corridor(length)).join(""));
    const [base, head] = [await api.run(six, { solver: "direct" }), await api.run(six, { solver: "wanderer" })];
    const comparison = await compare(base, head);
    const mean = lengths.reduce((product, length) => (product * (length + 4)) / length, 1) ** (1 / 6);
    expect(comparison).toMatchObject({
      verdict: "worse",
      exploredRatio: null,
      lengths: [
        { measure: "pushes", longer: 0, ratio: { value: 1, low: 1, high: 1 } },
        { measure: "moves", longer: 6, shorter: 0, ratio: { value: expect.closeTo(mean, 9), count: 6 } },
      ],
    });
  });
});

describe("one solver version with the same settings", () => {
  it("is the same, with repeats too", async () => {
    const again = await api.run(corridors, { ...STARVED, repeats: 3 });
    expect(await compare(starved, again)).toMatchObject({
      verdict: "same",
      common: 3,
      exploredRatio: { value: 1, low: 1, high: 1, count: 2 },
    });
    expect((await gate(starved, again)).status).toBe(0);
  });

  it("is worse when a quick puzzle goes to the time limit", async () => {
    const lucky = await runBy("slow-on-demand", { timeLimitMs: 500 });
    writeFileSync(signFile, "");
    const unlucky = await runBy("slow-on-demand", { timeLimitMs: 500 }).finally(() => rmSync(signFile));
    expect([lucky.counts.solved, unlucky.counts.solved]).toEqual([3, 2]);
    expect(await compare(lucky, unlucky)).toMatchObject({ verdict: "worse", lost: 1, noise: 0 });
    expect(await compare(unlucky, lucky)).toMatchObject({ verdict: "better", gained: 1, noise: 0 });
    expect(await titles(lucky, unlucky, "lost")).toEqual(["corridor 1"]);
    expect((await gate(lucky, unlucky)).status).toBe(1);
  });
});

describe("holes", () => {
  it("make a run incomplete while it runs, and once it is cancelled", async () => {
    const run = await api.start(corridors, { solver: "hangs-after-the-first", timeLimitMs: 600_000 });
    await api.waitFor(run, ({ done }) => done === 1);
    const holes = { verdict: "incomplete", lost: 0, gained: 0, counts: { holes: 2 } };
    expect(await compare(whole, run)).toMatchObject({ ...holes, reasons: [expect.stringContaining("unfinished")] });
    await api.send("POST", `/runs/${run.id}/cancel`);
    expect(await compare(run, whole)).toMatchObject({ ...holes, reasons: [expect.stringContaining("cancelled")] });
    expect(await compare(whole, run)).toMatchObject({ ...holes, reasons: [expect.stringContaining("cancelled")] });
    const { status, stdout } = await gate(whole, run);
    expect(status).toBe(1);
    expect(stdout).toContain("1 of 3 (incomplete)");
    const list = await platform.command(["compare", whole.id, run.id, "--list", "lost"]);
    expect(list).toMatchObject({ stdout: "", stderr: expect.stringContaining("incomplete") });
    expect((await platform.command(["history", corridors.id, "--limit", "1"])).stdout).toContain("incomplete");
  });

  it("do not include a solver's own errors, which are lost puzzles", async () => {
    const run = await runBy("fails-on-the-first");
    expect(await compare(whole, run)).toMatchObject({ verdict: "worse", lost: 1, counts: { holes: 0 } });
    expect(await titles(whole, run, "lost")).toEqual(["corridor 1"]);
  });
});

describe("joining by hash", () => {
  it("ignores titles, order, duplicates and invalid puzzles", async () => {
    const levels = [corridor(30, "long"), NO_PLAYER, CORNERED, corridor(1, "short"), corridor(30, "long again")];
    const head = await api.run(await api.upload(levels.join(""), "other.xsb"), STARVED);
    expect(await compare(whole, head)).toMatchObject({ verdict: "worse", common: 2, lost: 1 });
    expect(await listed(whole, head, "lost")).toMatchObject([
      { title: "long", base: { position: 3 }, head: { position: 1 } },
    ]);
    expect(await titles(whole, head, "only-base")).toEqual(["corridor 2"]);
    expect(await titles(whole, head, "only-head")).toEqual(["cornered"]);
  });

  it("never passes runs with nothing in common", async () => {
    const queens = await api.run(await api.upload("8\n", "queens.txt"));
    expect(await compare(whole, queens)).toMatchObject({
      verdict: "incomplete",
      common: 0,
      timeRatio: null,
      comparable: false,
      reasons: [expect.stringMatching(/different kinds.*sokoban.*queens/)],
    });
  });

  it("compares a retry over its leftovers alone", async () => {
    const [retry] = await printed(platform, ["retry", starved.id, "--solver", "direct", "--wait"]);
    expect(retry).toMatchObject({ parentId: starved.id, total: 1 });
    const onlyLeftovers = { verdict: "better", common: 1, gained: 1, lost: 0, counts: { "only-base": 2, holes: 0 } };
    expect(await compare(starved, retry)).toMatchObject(onlyLeftovers);
    expect(await compare(retry, starved)).toMatchObject({ verdict: "worse", common: 1, lost: 1 });
  });
});

describe("a baseline", () => {
  it("of an older version does not come back when a newer one is unpinned", async () => {
    const runs = [];
    for (const size of [2, 3]) runs.push(await api.run(await api.upload(corridor(size), "versions.xsb"), BFS));
    for (const { id, collectionId } of runs)
      await api.send("PATCH", `/collections/${collectionId}`, { baselineRunId: id });
    await printed(platform, ["baseline", runs[1].id, "--unpin"]);
    expect(await api.get(`/collections/${runs[1].collectionId}/suite`)).toMatchObject({
      versions: [{}, {}],
      baseline: null,
    });
  });

  it("stands in for the base until it is unpinned or deleted", async () => {
    const collection = await api.upload(CORRIDORS, "pinned.xsb");
    const [first, second] = [await api.run(collection, BFS), await api.run(collection, STARVED)];
    const none = { status: 2, stderr: expect.stringContaining("has no baseline") };
    expect(await gate(second)).toMatchObject(none);
    expect(await printed(platform, ["baseline", first.id])).toMatchObject([{ baselineRunId: first.id }]);
    expect(await gate(second)).toMatchObject({ status: 1, stdout: expect.stringContaining(`run ${first.id}: worse`) });
    expect((await gate(first)).stdout).toContain("The run is compared with itself");
    expect(await printed(platform, ["baseline", second.id, "--unpin"])).toMatchObject([{ baselineRunId: first.id }]);
    expect(await printed(platform, ["baseline", first.id, "--unpin"])).toMatchObject([{ baselineRunId: null }]);
    await printed(platform, ["baseline", first.id]);
    await api.send("DELETE", `/runs/${first.id}`);
    expect(await gate(second)).toMatchObject(none);
    expect((await api.fetch(`/compare?${pair(first, second)}`)).status).toBe(404);
  });
});

describe("written reports", () => {
  it("keep titles, labels and tags as text", async () => {
    const title = "a|b <img src=x> [c](https://example.org) @team #1 `d` \u001b[31m";
    const collection = await api.upload(corridor(1) + corridor(30, title));
    const base = await api.run(collection, BFS);
    const head = await api.run(collection, { ...STARVED, label: "one\n# two", tags: ["**3f2a**"] });
    const { stdout: markdown } = await platform.command(["compare", base.id, head.id, "--markdown"]);
    expect(markdown).toBe(await api.text(`/compare?${pair(base, head)}&format=markdown`));
    const visible = markdown.replaceAll("&#8288;", "^");
    expect(visible).toContain(
      "| levels.xsb | 2 | a\\|b \\<img src=x\\> \\[c\\](https:^//example.org) @^team #^1 \\`d\\`",
    );
    expect(visible).toContain("| one # two, \\*\\*3f2a\\*\\* |");
    const { stdout } = await platform.command(["compare", base.id, head.id]);
    expect(stdout).toContain("a|b <img src=x>");
    expect(stdout + markdown).not.toContain("\u001b");
  });

  it.each([
    [["1", "999999"], "no such head run"],
    [["999999", "1"], "no such base run"],
    [["", "1"], "id is empty"],
    [["1", "latest"], "head"],
    [["1", "2", "--markdown", "--json"], "cannot be used with"],
  ])("refuse %j with status 2", async (args, words) => {
    const ending = await platform.command(["compare", ...args, "--fail-on-regression"]);
    expect(ending).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});

it("serves the data of the charts", async () => {
  const { points } = Scatter.parse(await api.get(`/compare/scatter?${pair(whole, starved)}`));
  expect(points.map(({ title, outcome }) => `${title}: ${outcome}`).sort()).toEqual([
    "corridor 1: both",
    "corridor 2: both",
    "corridor 30: lost",
  ]);
  const repeated = await api.run(corridors, { ...STARVED, repeats: 3 });
  const { histogram, cactus } = RunTimes.parse(await api.get(`/runs/${repeated.id}/times`));
  const sum = (field: "solved" | "gaveUp") => histogram.reduce((total, bin) => total + bin[field], 0);
  expect([sum("solved"), sum("gaveUp"), cactus.at(-1)?.count]).toEqual([6, 3, 2]);
});
