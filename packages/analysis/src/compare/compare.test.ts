import { Comparison } from "@solveyard/contracts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { reduceScores, withoutResult } from "../runs/score.ts";
import {
  claimed,
  failed,
  gaveUp,
  many,
  noiseSource,
  notRun,
  refuted,
  solved,
  summaryOf,
  unsolvable,
} from "../testing/runs.ts";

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
    expect(summary.notes[0]).toMatch(/^Outweighed \(worse\): CPU time: the head \(auto 2\) takes 3.00×/);
  });

  it("leaves out puzzles that one run lacks", () => {
    const summary = summaryOf([solved(), solved(), null], [null, solved(), solved()]);
    expect(summary).toMatchObject({ verdict: "same", common: 1, counts: { "only-base": 1, "only-head": 1 } });
  });
});

describe("a claim that there is no solution", () => {
  it.each([claimed(), unsolvable({ evidence: null })])(
    "wins nothing for either run unless it is trusted (%#)",
    (claim) => {
      const nothing = { verdict: "same", inconclusive: true, gained: 0, lost: 0, counts: { unconfirmed: 1 } };
      expect(summaryOf([gaveUp()], [claim])).toMatchObject({ ...nothing, unconfirmed: { base: 0, head: 1 } });
      expect(summaryOf([claim], [gaveUp()])).toMatchObject({ ...nothing, unconfirmed: { base: 1, head: 0 } });
      const trusted = summaryOf([gaveUp()], [claim], {}, {}, { trustClaims: true });
      expect(trusted).toMatchObject({ verdict: "better", gained: 1, counts: { unconfirmed: 0 } });
      expect(trusted.notes.join()).toContain("nothing confirms");
    },
  );

  it.each(["checked", "searched"])("counts without a remark when it is %s, in any repeat", (evidence) => {
    const summary = summaryOf([gaveUp()], [reduceScores([claimed(), unsolvable({ evidence })])]);
    expect(summary).toMatchObject({ verdict: "better", gained: 1, notes: [] });
  });

  it("counts where the other run shares it", () => {
    expect(summaryOf([claimed()], [claimed()])).toMatchObject({
      counts: { unconfirmed: 0 },
      unsolvable: { timeRatio: { count: 1 } },
    });
  });

  it("is wrong, even if trusted, once the checker or a search that gave up has a solution", () => {
    const wrong = { verdict: "worse", contradictions: 1, gained: 0, lost: 0 };
    const trust = { trustClaims: true };
    expect(summaryOf([gaveUp()], [refuted()], {}, {}, trust)).toMatchObject(wrong);
    expect(summaryOf([solved()], [refuted()])).toMatchObject(wrong);
    expect(summaryOf([gaveUp("time", { evidence: "checked" })], [claimed()], {}, {}, trust)).toMatchObject(wrong);
    expect(summaryOf([refuted()], [solved()])).toMatchObject({ verdict: "better", contradictions: 1, gained: 0 });
    expect(summaryOf([solved(), solved()], [refuted(), notRun()]).verdict).toBe("incomplete");
    expect(summaryOf([solved()], [refuted()], { options: { circular: true } }).verdict).toBe("worse");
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
    expect(summaryOf([solved()], [reduceScores([solved(), unsolvable(), solved()])]).verdict).toBe("worse");
  });

  it("are not found between different rules", () => {
    const empty = solved({ moves: 0, pushes: 0, optimal: "pushes" });
    const circular = { options: { circular: true } };
    expect(summaryOf([empty, empty], [unsolvable(), solved({ optimal: "pushes" })], circular)).toMatchObject({
      verdict: "same",
      contradictions: 0,
      lengths: [],
      counts: { incomparable: 2 },
    });
    expect(summaryOf([solved()], [unsolvable()], circular).counts).toMatchObject({
      contradictions: 0,
      incomparable: 1,
    });
    expect(summaryOf([empty], [unsolvable()], { options: { circular: false } }).contradictions).toBe(1);
  });
});

describe("a solver's wrong answer or crash", () => {
  const whole = many(16, () => solved());
  const broken = many(16, (index) => (index < 4 ? failed() : solved()));

  it("loses the puzzle, and its repair gains it", () => {
    expect(summaryOf(whole, broken)).toMatchObject({ verdict: "worse", lost: 4, answered: { head: 12 } });
    expect(summaryOf(broken, whole)).toMatchObject({ verdict: "better", gained: 4, regression: false });
    expect(summaryOf([solved()], [reduceScores([solved(), failed(), solved()])]).lost).toBe(1);
  });

  it("blocks no change that leaves it as it was", () => {
    expect(summaryOf(broken, broken)).toMatchObject({ verdict: "same", counts: { regressions: 0 } });
    const lying = [...whole, refuted()];
    expect(summaryOf(lying, lying)).toMatchObject({ verdict: "same", contradictions: 1, counts: { regressions: 0 } });
  });
});

describe("incomplete runs", () => {
  it.each([
    ["unfinished", withoutResult("pending"), { state: "running" as const }],
    ["cancelled after 1 of 2", withoutResult("cancelled"), { state: "cancelled" as const }],
    ["1 error result", notRun(), {}],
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
    expect(verdict(1500, { ...SAME_VERSION, timeLimitMs: 20_000 })).toBe("worse");
  });

  it("see a slowdown of quick puzzles, unless the times scatter as a busy machine's do", () => {
    const quick = (cpuMs: number, luck: () => number) => many(40, () => solved({ cpuMs: cpuMs * luck() }));
    const calm = noiseSource(1, 0.1);
    expect(summaryOf(quick(0.2, calm), quick(0.3, calm)).verdict).toBe("worse");
    const scattered = (factor: number) =>
      many(40, (index) => solved({ cpuMs: index % 2 ? 2.2 * factor : factor / 2.2 }));
    expect(summaryOf(twenty().concat(twenty()), scattered(1.5))).toMatchObject({ verdict: "same", inconclusive: true });
    expect(summaryOf(twenty().concat(twenty()), scattered(12.5)).verdict).toBe("worse");
  });

  it("allow for a machine whose speed changes in streaks, and say so", () => {
    const run = (slowness: (index: number) => number) => many(40, (index) => solved({ cpuMs: 50 * slowness(index) }));
    const steady = run(() => 1);
    expect(
      summaryOf(
        steady,
        run((index) => (index % 4 === 0 ? 1 : 1.7)),
      ).verdict,
    ).toBe("worse");
    const streaky = summaryOf(
      steady,
      run((index) => (index < 10 ? 1 : 1.7)),
    );
    expect(streaky).toMatchObject({ verdict: "same", inconclusive: true });
    expect(streaky.reasons[1]).toContain("side by side");
  });

  it("see a slowdown that scatters widely, once the runs are long", () => {
    const luck = noiseSource(1, 0.8);
    const run = (cpuMs: number) => many(400, () => solved({ cpuMs: cpuMs * luck() }));
    expect(summaryOf(run(300), run(450)).verdict).toBe("worse");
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
  const score = fc.oneof(
    measures.map(solved),
    fc.constant(failed()),
    fc.constantFrom("time" as const, "memory" as const, null).map((limit) => gaveUp(limit)),
  );
  const runs = fc
    .array(fc.tuple(score, score), { minLength: 1, maxLength: 15 })
    .map((pairs) => [pairs.map(([base]) => base), pairs.map(([, head]) => head)]);

  it("get the same verdict whatever versions they declare", () => {
    const property = fc.property(runs, ([base, head]) => {
      const { verdict, counts } = summaryOf(base, head);
      expect(summaryOf(base, head, SAME_VERSION)).toMatchObject({ verdict, counts });
    });
    fc.assert(property, { seed: 1 });
  });

  it("give finite figures, and the opposite verdict when swapped", () => {
    const opposite = { better: "worse", worse: "better", same: "same", mixed: "mixed", incomplete: "incomplete" };
    const property = fc.property(runs, ([base, head]) => {
      const forward = Comparison.omit({ base: true, head: true }).parse(summaryOf(base, head));
      expect(summaryOf(head, base)).toMatchObject({ verdict: opposite[forward.verdict], gained: forward.lost });
    });
    fc.assert(property, { seed: 1 });
  });
});
