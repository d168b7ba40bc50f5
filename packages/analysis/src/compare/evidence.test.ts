import { describe, expect, it } from "vitest";
import { reduceScores } from "../runs/score.ts";
import { gaveUp, many, noiseSource, rejected, solved, summaryOf, unsolvable } from "../testing/runs.ts";

const SAME_VERSION = { solverVersions: ["1"] };
const OTHER_MACHINE = { machines: ["rack"] };
const twenty = (fields = {}) => many(20, () => solved(fields));

describe("one flip at a limit", () => {
  const flip = (cpuMs: number, head = {}, loser = gaveUp()) => summaryOf([solved({ cpuMs })], [loser], head);

  it("is noise near the time limit, and a loss far from it", () => {
    expect(flip(9000)).toMatchObject({ verdict: "same", inconclusive: true, noise: 1, counts: { regressions: 0 } });
    expect(flip(4000)).toMatchObject({ verdict: "worse", noise: 0, lost: 1, counts: { regressions: 1 } });
    expect(summaryOf([gaveUp()], [solved({ cpuMs: 9000 })])).toMatchObject({ verdict: "same", noise: 1, gained: 0 });
  });

  it("gets more room between unlike machines, and where other puzzles' times scatter", () => {
    expect(flip(4000, OTHER_MACHINE).verdict).toBe("same");
    expect(flip(50, OTHER_MACHINE).verdict).toBe("worse");
    const luck = noiseSource(1, 0.3);
    const others = () => many(40, () => solved({ cpuMs: 500 * luck() }));
    expect(summaryOf([...others(), solved({ cpuMs: 4000 })], [...others(), gaveUp()]).verdict).toBe("same");
  });

  it("is a fact at a counted limit, or where one run was given less", () => {
    expect(flip(9000, {}, gaveUp("states")).lost).toBe(1);
    expect(flip(9500, { ...SAME_VERSION, timeLimitMs: 9000 })).toMatchObject({ verdict: "worse" });
    expect(flip(1, { ...SAME_VERSION, stateLimit: 5 }, gaveUp("states")).lost).toBe(1);
    expect(flip(1, { ...SAME_VERSION, timeLimitMs: 20_000 }).lost).toBe(1);
  });

  it("is noise where the repeats disagree", () => {
    const wavering = reduceScores([solved({ cpuMs: 3000 }), gaveUp(), gaveUp()]);
    expect(flip(3000, {}, wavering)).toMatchObject({ noise: 1, lost: 0 });
  });
});

describe("many flips at the time limit", () => {
  const FIVE_MS = { timeLimitMs: 5 };
  const late = () => gaveUp("time", { cpuMs: 5.1 });
  const split = (lost: number, gained: number) =>
    summaryOf(
      [...twenty(), ...many(lost, () => solved({ cpuMs: 4.9 })), ...many(gained, late)],
      [...twenty(), ...many(lost, late), ...many(gained, () => solved({ cpuMs: 4.9 }))],
      { ...FIVE_MS, solver: "bfs" },
      FIVE_MS,
    );

  it("are a finding when they are lopsided, however short the limit", () => {
    const summary = split(148, 2);
    expect(summary).toMatchObject({ verdict: "worse", lost: 148, gained: 0, noise: 2, signTest: { gained: 2 } });
    expect(summary.reasons[0]).toBe("The head (bfs) lost 148 puzzles and gained none, against the base (auto).");
    expect(split(0, 8)).toMatchObject({ verdict: "better", gained: 8 });
  });

  it("are noise when they are even, and too thin to tell when they only lean", () => {
    expect(split(12, 10)).toMatchObject({ verdict: "same", inconclusive: false, noise: 22 });
    expect(split(7, 0)).toMatchObject({ verdict: "same", inconclusive: true, noise: 7 });
    expect(split(7, 0).reasons.join(" ")).toMatch(/too thin.*p = 0.016.*would settle it/);
  });

  it("are noise where the whole machine was a little slower", () => {
    const base = many(400, (index) => solved({ cpuMs: 25 * index + 1 }));
    const slower = base.map(({ cpuMs }) => 1.1 * Number(cpuMs));
    const head = slower.map((cpuMs) => (cpuMs < 10_000 ? solved({ cpuMs }) : gaveUp()));
    expect(summaryOf(base, head)).toMatchObject({ verdict: "same", noise: 36, lost: 0 });
  });

  it("are judged without recorded limits too", () => {
    const old = { options: null, timeLimitMs: null, memoryLimitMb: null, seed: null, ...SAME_VERSION };
    expect(summaryOf(twenty({ cpuMs: 30 }), many(20, late), old, old)).toMatchObject({ verdict: "worse", lost: 20 });
    expect(summaryOf([solved({ cpuMs: 4 })], [late()], old, old)).toMatchObject({ verdict: "same", noise: 1 });
  });
});

describe("a declared version", () => {
  it.each([
    ["it stops by itself", gaveUp(null)],
    ["it meets the same state limit", gaveUp("states")],
    ["it explores past the answer", gaveUp("time", { explored: 2000 })],
    ["its states change", solved({ explored: 2000 })],
    ["its solutions get longer", solved({ moves: 80 })],
    ["it counts no states, and never ends", gaveUp("time", { explored: null })],
    ["it counts no states, and is far slower", solved({ explored: null, cpuMs: 900 })],
  ])("hides nothing when %s", (_, changed) => {
    const summary = summaryOf(twenty(), Array(20).fill(changed), SAME_VERSION);
    expect(summary).toMatchObject({ verdict: "worse" });
  });

  it("does not hide an endless loop on a few puzzles", () => {
    const limit = { ...SAME_VERSION, timeLimitMs: 1000 };
    const quick = () => solved({ cpuMs: 30, explored: null });
    const head = many(16, (index) => (index < 4 ? gaveUp("time", { cpuMs: 1000, explored: null }) : quick()));
    expect(summaryOf(many(16, quick), head, limit, limit)).toMatchObject({ verdict: "worse", lost: 4 });
  });

  it("leaves an answer that was improved until the time limit to be judged by its length", () => {
    const base = twenty({ cpuMs: 10_000 });
    const head = (cpuMs: number) => twenty({ cpuMs, explored: 2000, moves: 30 });
    expect(summaryOf(base, head(10_001), SAME_VERSION)).toMatchObject({ verdict: "better", timeRatio: null });
    expect(summaryOf(base, head(20_000), { ...SAME_VERSION, timeLimitMs: 20_000 }).verdict).toBe("better");
  });

  it("leaves out the states of an answer that a lower state limit cut short", () => {
    const cut = twenty({ explored: 300, moves: 41 });
    const notes = (baseLimit: number) =>
      JSON.stringify(summaryOf(twenty(), cut, { ...SAME_VERSION, stateLimit: 300 }, { stateLimit: baseLimit }));
    expect(notes(3000)).not.toMatch(/Explored states/);
    expect(notes(300)).toMatch(/Explored states/);
  });
});

it("takes a result that the backstop ended as not measured", () => {
  const summary = summaryOf(twenty(), [...twenty().slice(1), gaveUp("time", { backstop: true })]);
  expect(summary).toMatchObject({ verdict: "incomplete", lost: 0, counts: { holes: 1, regressions: 0 } });
  expect(summary.reasons).toEqual([expect.stringMatching(/not measured on 1 puzzle.*less crowded/)]);
});

it("names the kinds of runs that cannot be compared", () => {
  const summary = summaryOf([solved(), null], [null, solved()], { kind: "klotski" });
  expect(summary).toMatchObject({ verdict: "incomplete", comparable: false, notes: [] });
  expect(summary.reasons).toEqual([expect.stringMatching(/different kinds.*sokoban.*klotski/)]);
});

it("judges imported answers by what they answer, with no times", () => {
  const untimed = () => solved({ cpuMs: null, explored: null });
  expect(summaryOf([solved(), solved()], [untimed(), rejected()])).toMatchObject({ verdict: "worse", lost: 1 });
  const summary = summaryOf(twenty({ cpuMs: 500 }), many(20, untimed));
  expect(summary).toMatchObject({ verdict: "same", timeRatio: null, counts: { faster: 0 } });
});

describe("thin evidence", () => {
  it("is one shared puzzle, unless its time moved far", () => {
    const summary = summaryOf([solved({ cpuMs: 100 })], [solved({ cpuMs: 160 })]);
    expect(summary).toMatchObject({ verdict: "same", inconclusive: true, timeRatio: { low: null, high: null } });
    expect(summaryOf([unsolvable({ cpuMs: 100 })], [unsolvable({ cpuMs: 9000 })]).verdict).toBe("worse");
    expect(summaryOf([solved({ cpuMs: 1 })], [solved({ cpuMs: 30 })]).verdict).toBe("same");
  });

  it("is no answer at all, or times from unlike machines with nothing to stand in", () => {
    expect(summaryOf([gaveUp()], [gaveUp()]).reasons[1]).toContain("Larger limits");
    expect(summaryOf(twenty(), twenty(), { ...OTHER_MACHINE, solver: "bfs" }).reasons[1]).toContain("one machine");
    expect(summaryOf(twenty(), twenty(), OTHER_MACHINE).inconclusive).toBe(false);
  });

  it("says how many puzzles would narrow a wide interval", () => {
    const head = [1000, 3000, 1000, 4000, 2000, 2500].map((cpuMs) => solved({ cpuMs }));
    const base = many(6, () => solved({ cpuMs: 2000 }));
    expect(summaryOf(base, head).reasons[1]).toMatch(/About \d+ puzzles would settle it/);
  });
});
