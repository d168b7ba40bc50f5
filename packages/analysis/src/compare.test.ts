import { Comparison } from "@solveyard/contracts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reduceStandings, withoutResult } from "./standing.ts";
import { compared, failed, gaveUp, many, noiseSource, solved, summaryOf, unsolvable } from "./testing/runs.ts";

const SAME_VERSION = { solverVersions: ["1"] };
const OTHER_MACHINE = { machines: ["rack"] };
const twenty = (fields = {}) => many(20, () => solved(fields));

describe("gained and lost", () => {
  it.each([
    ["worse", [solved(), solved()], [solved(), gaveUp()], 0, 1],
    ["better", [gaveUp("memory"), solved()], [solved(), solved()], 1, 0],
    ["mixed", [gaveUp("states"), solved()], [solved(), gaveUp(null)], 1, 1],
    ["worse", [unsolvable()], [gaveUp()], 0, 1],
    ["same", [gaveUp(), solved()], [gaveUp("memory"), solved()], 0, 0],
  ])("gives %s (case %#)", (verdict, base, head, gained, lost) => {
    const regression = verdict === "worse" || verdict === "mixed";
    expect(summaryOf(base, head)).toMatchObject({ verdict, gained, lost, common: base.length, regression });
  });

  it("outweighs time, which it still mentions", () => {
    const summary = summaryOf([...twenty({ cpuMs: 100 }), gaveUp()], [...twenty({ cpuMs: 300 }), solved()]);
    expect(summary.verdict).toBe("better");
    expect(summary.notes[0]).toMatch(/^Outweighed \(worse\): CPU time: 3.00×/);
  });

  it("leaves out puzzles that one run lacks", () => {
    const summary = summaryOf([solved(), solved(), null], [null, solved(), solved()]);
    expect(summary).toMatchObject({ verdict: "same", common: 1, counts: { "only-base": 1, "only-head": 1 } });
  });

  it("warns when a gain is an external solver's word", () => {
    const notes = (external: boolean) => summaryOf([gaveUp()], [unsolvable()], { external }).notes.join();
    expect(notes(true)).toContain("nothing checked");
    expect(notes(false)).not.toContain("nothing checked");
  });
});

describe("flips at a limit", () => {
  const flip = (cpuMs: number, head = {}, loser = gaveUp()) => summaryOf([solved({ cpuMs })], [loser], head);

  it("are noise near the time limit, and a loss far from it", () => {
    expect(flip(9000)).toMatchObject({ verdict: "same", noise: 1, lost: 0, counts: { regressions: 0 } });
    expect(flip(5000)).toMatchObject({ verdict: "worse", noise: 0, lost: 1, counts: { regressions: 1 } });
    expect(summaryOf([gaveUp()], [solved({ cpuMs: 9000 })])).toMatchObject({ verdict: "same", noise: 1, gained: 0 });
  });

  it("get more room between unlike machines", () => {
    expect(flip(5000, OTHER_MACHINE).verdict).toBe("same");
    expect(flip(50, OTHER_MACHINE).verdict).toBe("worse");
  });

  it("are never noise at a counted limit, unless the runs are identical", () => {
    expect(flip(9000, {}, gaveUp("states")).lost).toBe(1);
    expect(flip(9000, SAME_VERSION, gaveUp("memory")).noise).toBe(1);
  });

  it("point to a forgotten version where no clock explains them", () => {
    const notes = (limit: "time" | "states" | null) => flip(1, SAME_VERSION, gaveUp(limit)).notes.join();
    expect(notes("time")).not.toContain("without a new version");
    for (const limit of ["states", null] as const) {
      expect(notes(limit)).toContain("without a new version");
      expect(notes(limit)).not.toContain("Chance");
    }
  });

  it("are real where one run was given less", () => {
    expect(flip(9500, { ...SAME_VERSION, timeLimitMs: 9000 })).toMatchObject({ verdict: "worse", identical: false });
    expect(flip(1, { ...SAME_VERSION, stateLimit: 5 }, gaveUp("states")).lost).toBe(1);
    expect(flip(1, { ...SAME_VERSION, timeLimitMs: 20_000 }).noise).toBe(1);
  });

  it("are noise where the repeats disagree", () => {
    const wavering = reduceStandings([solved({ cpuMs: 3000 }), gaveUp(), gaveUp()]);
    expect(flip(3000, {}, wavering)).toMatchObject({ noise: 1, lost: 0 });
  });
});

describe("contradictions", () => {
  it("blame the claim, whichever run made it", () => {
    const wrongHead = summaryOf([solved(), gaveUp()], [unsolvable(), solved()]);
    expect(wrongHead).toMatchObject({ verdict: "worse", contradictions: 1, lost: 0, timeRatio: null });
    const mended = summaryOf([unsolvable()], [solved()]);
    expect(mended).toMatchObject({ verdict: "better", contradictions: 1, gained: 0, counts: { regressions: 0 } });
    expect(summaryOf([unsolvable(), solved()], [solved(), gaveUp()]).verdict).toBe("worse");
  });

  it("include a solution shorter than an optimum, in that measure only", () => {
    const claim = solved({ optimal: "pushes" });
    expect(summaryOf([solved({ pushes: 9 })], [claim])).toMatchObject({ verdict: "worse", contradictions: 1 });
    expect(summaryOf([solved({ moves: 39 })], [claim]).contradictions).toBe(0);
    expect(summaryOf([gaveUp()], [claim]).contradictions).toBe(0);
  });

  it("are found in any repeat", () => {
    expect(summaryOf([solved()], [reduceStandings([solved(), unsolvable(), solved()])]).verdict).toBe("worse");
  });

  it("are not found between different rules, which excuse only puzzles that start solved", () => {
    const empty = solved({ moves: 0, pushes: 0, optimal: "pushes" });
    const circular = { options: { circular: true } };
    expect(summaryOf([empty, empty], [unsolvable(), solved({ optimal: "pushes" })], circular)).toMatchObject({
      verdict: "same",
      contradictions: 0,
      lengths: [],
      counts: { incomparable: 2 },
    });
    expect(summaryOf([solved()], [unsolvable()], circular).contradictions).toBe(1);
    expect(summaryOf([empty], [unsolvable()], { options: { circular: false } }).contradictions).toBe(1);
  });
});

describe("incomplete runs", () => {
  it.each([
    ["unfinished", withoutResult("pending"), { state: "running" as const }],
    ["cancelled after 1 of 2", withoutResult("cancelled"), { state: "cancelled" as const }],
    ["1 error result", failed(), {}],
    ["Results are missing", withoutResult("pending"), {}],
  ])("say %s on either side, and a hole is no loss", (words, hole, fields) => {
    const whole = [solved(), solved()];
    for (const summary of [
      summaryOf(whole, [solved(), hole], { ...fields, ...SAME_VERSION }),
      summaryOf([solved(), hole], whole, {}, fields),
    ]) {
      expect(summary).toMatchObject({ verdict: "incomplete", regression: true, common: 2, lost: 0, gained: 0 });
      expect(summary.counts.holes).toBe(1);
      expect(summary.reasons.join()).toContain(words);
    }
  });

  it("include runs with nothing in common", () => {
    expect(summaryOf([solved(), null], [null, solved()])).toMatchObject({ verdict: "incomplete", common: 0 });
  });
});

describe("ratios", () => {
  it("are geometric means over what both solved", () => {
    const summary = summaryOf(
      [solved({ cpuMs: 1, explored: 10 }), solved({ cpuMs: 1, explored: null }), unsolvable(), gaveUp()],
      [solved({ cpuMs: 2, explored: 5 }), solved({ cpuMs: 8 }), unsolvable({ cpuMs: 7 }), gaveUp()],
    );
    expect(summary.timeRatio).toMatchObject({ value: expect.closeTo(4), count: 2 });
    expect(summary.exploredRatio).toMatchObject({ value: expect.closeTo(0.5), count: 1 });
    expect(summary.unsolvable.timeRatio).toMatchObject({ value: expect.closeTo(7), count: 1 });
  });

  it("let time decide past its threshold, between like machines", () => {
    const verdict = (cpuMs: number, head = {}) => summaryOf(twenty({ cpuMs: 500 }), twenty({ cpuMs }), head).verdict;
    expect([600, 700, 420, 300].map((cpuMs) => verdict(cpuMs))).toEqual(["same", "worse", "same", "better"]);
    expect(verdict(5000, OTHER_MACHINE)).toBe("same");
    expect(verdict(5000, { machines: ["desk", "rack"] })).toBe("same");
    expect(verdict(5000, { ...SAME_VERSION, timeLimitMs: 20_000 })).toBe("same");
  });

  it("ignore a cold start, but not a slowdown of many quick puzzles", () => {
    const quick = (count: number, cpuMs: number) => many(count, () => solved({ cpuMs }));
    expect(summaryOf(quick(200, 0.2), quick(200, 2)).verdict).toBe("same");
    expect(summaryOf(quick(20_000, 0.2), quick(20_000, 0.4)).verdict).toBe("worse");
  });

  it("see hard puzzles slow down behind many trivial ones", () => {
    const trivial = many(2000, () => solved());
    const summary = summaryOf([...trivial, ...twenty({ cpuMs: 500 })], [...trivial, ...twenty({ cpuMs: 2000 })]);
    expect(summary.timeRatio?.value).toBeLessThan(1.02);
    expect(summary).toMatchObject({ verdict: "worse", counts: { slower: 20, regressions: 20 } });
  });

  it("see refutations get costlier", () => {
    const refuted = (explored: number) => many(20, () => unsolvable({ explored }));
    expect(summaryOf(refuted(100), refuted(150)).verdict).toBe("worse");
  });

  it("let states decide for one solver only, and after time", () => {
    expect(summaryOf(twenty(), twenty({ explored: 1100 }), OTHER_MACHINE).verdict).toBe("worse");
    expect(summaryOf(twenty(), twenty({ explored: 1030 })).verdict).toBe("same");
    expect(summaryOf(twenty(), twenty({ explored: 9000 }), { solver: "bfs" })).toMatchObject({
      verdict: "same",
      exploredRatio: { value: expect.closeTo(9) },
      counts: { regressions: 0 },
    });
    expect(summaryOf(twenty({ cpuMs: 100 }), twenty({ cpuMs: 300, explored: 500 })).verdict).toBe("worse");
  });

  it("ask more of a handful of puzzles", () => {
    expect(summaryOf([solved()], [solved({ explored: 1400 })]).verdict).toBe("same");
    expect(summaryOf([solved()], [solved({ explored: 2500 })]).verdict).toBe("worse");
  });

  it("let lengths decide, but not a trade of one measure for another", () => {
    expect(summaryOf(twenty(), twenty({ moves: 50 }))).toMatchObject({ verdict: "worse", counts: { regressions: 20 } });
    expect(summaryOf(twenty(), twenty({ moves: 50, pushes: 8 }))).toMatchObject({
      verdict: "same",
      counts: { longer: 20, shorter: 20, regressions: 0 },
    });
  });

  it("rarely cry wolf when a new version only reshuffles luck", () => {
    const alarms = many(200, (seed) => {
      const luck = noiseSource(seed, 0.5);
      const run = () => many(30, (n) => luck() * 1.3 ** n).map((cpuMs) => solved({ cpuMs, explored: cpuMs * 1000 }));
      return summaryOf(run(), run()).regression;
    });
    expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(8);
  });
});

describe("any two runs", () => {
  const amount = fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 10_000 }));
  const measures = fc.record({ cpuMs: amount, explored: amount, moves: amount, pushes: amount });
  const standing = fc.oneof(
    measures.map(solved),
    fc.constantFrom("time" as const, "memory" as const, null).map((limit) => gaveUp(limit)),
  );
  const runs = fc
    .array(fc.tuple(standing, standing), { minLength: 1, maxLength: 15 })
    .map((pairs) => [pairs.map(([base]) => base), pairs.map(([, head]) => head)]);

  it("of one version and settings are the same, with no regressions", () => {
    const property = fc.property(runs, ([base, head]) => {
      const summary = summaryOf(base, head, SAME_VERSION);
      expect(summary).toMatchObject({ verdict: "same", gained: 0, lost: 0, counts: { regressions: 0 } });
    });
    fc.assert(property, { seed: 1 });
  });

  it("give finite figures, and the opposite verdict when swapped", () => {
    const opposite = { better: "worse", worse: "better", same: "same", mixed: "mixed", incomplete: "incomplete" };
    const property = fc.property(runs, ([base, head]) => {
      const forward = Comparison.parse(compared(base, head).comparison);
      expect(summaryOf(head, base)).toMatchObject({ verdict: opposite[forward.verdict], gained: forward.lost });
    });
    fc.assert(property, { seed: 1 });
  });
});
