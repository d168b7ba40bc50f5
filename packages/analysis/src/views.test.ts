import { ChangeList, noCounts, type Run } from "@solveyard/contracts";
import { describe, expect, it } from "vitest";
import { describeChange, listPage } from "./compare/lists.ts";
import { scatter } from "./compare/scatter.ts";
import { writeComparison } from "./compare/written-comparison.ts";
import { historyItem } from "./runs/history.ts";
import { cactus, comparedCactus, histogram } from "./runs/times.ts";
import { finish } from "./steps.ts";
import { compared, failed, gaveUp, many, runOf, solved, unsolvable } from "./testing/runs.ts";
import { toMarkdown } from "./text/markdown.ts";

const head = [
  solved({ explored: 5000 }),
  solved({ moves: 44, cpuMs: 1500 }),
  gaveUp("states"),
  solved({ cpuMs: 0 }),
  solved({ pushes: 12, optimal: "pushes" }),
  failed(),
  unsolvable(),
];
const varied = compared(
  head.map(() => solved()),
  head,
);

describe("lists", () => {
  it("put the gravest regressions first, each in words", () => {
    const words = listPage(varied, "regressions", -1, 10).map(({ pair }) => describeChange(varied, pair));
    expect(words).toEqual([
      "the head calls 12 pushes optimal, but 10 suffice",
      "the head says unsolvable, but a solution exists",
      "solved in 1 ms → gave up at the state limit",
      "solved in 1 ms → crashed or gave a wrong answer",
      "moves 40 → 44, time 1 ms → 1.5 s",
      "explored 1,000 → 5,000",
    ]);
  });

  it.each(ChangeList.options)("page through exactly the count of %s", (list) => {
    const pairs = [];
    for (let page = listPage(varied, list, -1, 2); page.length > 0; ) {
      pairs.push(...page.map(({ pair }) => pair));
      page = listPage(varied, list, page[page.length - 1].key, 2);
    }
    expect(pairs).toHaveLength(varied.summary.counts[list]);
    expect(new Set(pairs).size).toBe(varied.summary.counts[list]);
  });
});

describe("a scatter plot", () => {
  it("has no zero, no hole, and no states of a search that gave up", () => {
    const times = finish(scatter(varied, "time", 100));
    expect(times.points.map((point) => point.outcome).join()).toBe(
      "both,both,lost,both,contradiction,lost,contradiction",
    );
    expect(times.points[2]).toMatchObject({ baseGaveUp: false, headGaveUp: true });
    expect(times.points[3].head).toBeGreaterThan(0);
    expect(finish(scatter(varied, "explored", 100)).points.map((point) => point.headPosition)).toEqual([1, 2, 4, 5]);
  });

  it("keeps losses and outliers when it must sample", () => {
    const odd: Record<number, ReturnType<typeof solved>> = { 77: gaveUp(), 9000: solved({ cpuMs: 900 }) };
    const base = many(20_000, () => solved());
    const later = many(20_000, (index) => odd[index] ?? solved());
    const { total, points } = finish(scatter(compared(base, later), "time", 50));
    expect([total, points.length]).toEqual([20_000, 50]);
    expect(points.map((point) => point.headPosition)).toEqual(expect.arrayContaining([78, 9001]));
    expect(points.at(-1)?.headPosition).toBeGreaterThan(15_000);
  });
});

describe("a run's times", () => {
  const buckets = [
    { bucket: 145, status: "gave-up", count: 4, longestUs: 4300 },
    { bucket: 121, status: "solved", count: 2, longestUs: 1100 },
    { bucket: 120, status: "unsolvable", count: 1, longestUs: 1050 },
    { bucket: 120, status: "solved", count: 3, longestUs: 1010 },
    { bucket: 0, status: "invalid", count: 9, longestUs: 0 },
  ];

  it("fill adjacent bins", () => {
    expect(histogram(buckets)).toMatchObject([
      { fromMs: 1, solved: 5, unsolvable: 1, gaveUp: 0 },
      { solved: 0, unsolvable: 0, gaveUp: 0 },
      { toMs: expect.closeTo(5.62), gaveUp: 4 },
    ]);
    expect(histogram([])).toEqual([]);
  });

  it("make a curve of answers", () => {
    expect(cactus(buckets)).toEqual([
      { cpuMs: 1.05, count: 4 },
      { cpuMs: 1.1, count: 6 },
    ]);
  });
});

it("draws a comparison's curves over the puzzles of its verdict", () => {
  const both = compared([solved({ cpuMs: 2 }), solved(), null, null], [solved(), gaveUp(), solved(), solved()]);
  expect(finish(comparedCactus(both))).toEqual({
    puzzles: 2,
    base: [
      { cpuMs: 1, count: 1 },
      { cpuMs: 2, count: 2 },
    ],
    head: [{ cpuMs: 1, count: 1 }],
  });
});

it("scores a run for one pass, and gives holes no PAR-2", () => {
  const counts = { ...noCounts(), solved: 4, unsolvable: 2, "gave-up": 2, invalid: 2 };
  const run = {
    ...runOf([], { total: 10, repeats: 2, counts, timeLimitMs: 1000 }),
    decidedCpuMs: 400,
    explored: 60,
  } as unknown as Run;
  const none = { wrong: 0, unconfirmed: 0, cpuMs: 0 };
  expect(historyItem(run, "1", none)).toMatchObject({
    puzzles: 5,
    solved: 2,
    answered: 3,
    par2Ms: 550,
    exploredPerPass: 30,
    baseline: true,
  });
  expect(historyItem({ ...run, state: "cancelled" }, null, none)).toMatchObject({ par2Ms: null, baseline: false });
});

describe("Markdown", () => {
  it("leads with the verdict and its reason", () => {
    const { comparison } = compared([solved()], [gaveUp()]);
    expect(toMarkdown(writeComparison(comparison, {}))).toMatch(
      /^## Run 2 against run 1: worse\n\n- The head \(auto 2\) lost 1 puzzle/,
    );
  });

  it("keeps users' text as text", () => {
    const rows = [["a|b\n# <img> [x](y) `z` \\"], ["@team #12 https://x.example"]];
    expect(toMarkdown([{ type: "table", header: ["Title"], rows }]).split("\n")).toEqual([
      "| Title |",
      "| --- |",
      "| a\\|b # \\<img\\> \\[x\\](y) \\`z\\` \\\\ |",
      "| @&#8288;team #&#8288;12 https:&#8288;//x.example |",
      "",
    ]);
  });
});
