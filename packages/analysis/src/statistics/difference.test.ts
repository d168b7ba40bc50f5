import { Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { SIGNIFICANCE } from "../compare/thresholds.ts";
import { DifferenceMeter } from "./difference.ts";
import { PassMeter } from "./pass-at.ts";

const TRIALS = 1000;

/** Puzzles have their own difficulty, and the head's chance at each is the base's times `factor`. */
function simulate({ puzzles, attempts, top, factor, copies = false }) {
  const random = new Random(puzzles + attempts);
  const share = (chance) => {
    const draws = copies ? 1 : attempts;
    let valid = 0;
    for (let drawn = 0; drawn < draws; drawn++) if (random.fraction() < chance) valid++;
    return valid / draws;
  };
  const truth = (top / 2) * (factor - 1);
  let [alarms, covered] = [0, 0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const meter = new DifferenceMeter();
    for (let puzzle = 0; puzzle < puzzles; puzzle++) {
      const chance = top * random.fraction();
      meter.add(share(chance * factor) - share(chance));
    }
    const { low, high, p } = meter.difference();
    if (p < SIGNIFICANCE) alarms++;
    if (low <= truth && truth <= high) covered++;
  }
  return { alarms: alarms / TRIALS, coverage: covered / TRIALS };
}

describe("the paired test of shares", () => {
  const designs = [
    { puzzles: 10, attempts: 1, top: 1 },
    { puzzles: 20, attempts: 4, top: 1 },
    { puzzles: 200, attempts: 1, top: 1 },
    { puzzles: 200, attempts: 8, top: 1 },
    { puzzles: 200, attempts: 1, top: 0.05 },
    { puzzles: 100, attempts: 8, top: 1, copies: true },
  ];

  it.each(designs)("raises few false alarms, and its interval covers the truth: %o", (design) => {
    const [same, worse] = [1, 0.6].map((factor) => simulate({ ...design, factor }));
    expect(same.alarms).toBeLessThan(0.02);
    expect(same.coverage).toBeGreaterThan(0.93);
    expect(worse.coverage).toBeGreaterThan(0.93);
  });

  it("finds a fall of ten points with 200 puzzles of eight attempts", () => {
    expect(simulate({ puzzles: 200, attempts: 8, top: 1, factor: 0.8 }).alarms).toBeGreaterThan(0.95);
  });

  it("is McNemar's exact test for single attempts", () => {
    const meter = new DifferenceMeter();
    for (const difference of [1, 1, 1, 1, 1, -1, 0, 0]) meter.add(difference);
    expect(meter.difference()).toMatchObject({ value: 0.5, count: 8, p: expect.closeTo(14 / 64, 10) });
  });
});

describe("pass@k", () => {
  it("is the unbiased estimate, over puzzles with no attempt too, up to the fewest attempts", () => {
    const meter = new PassMeter();
    meter.add({ attempts: 4, valid: 1 }, true);
    meter.add({ attempts: 8, valid: 2 }, true);
    meter.add({ attempts: 0, valid: 0 }, false);
    meter.add({ attempts: 4, valid: 4 }, false);
    const close = (sum) => expect.closeTo(sum / 4, 10);
    expect(meter.passAt()).toEqual({ 1: close(0.5), 2: close(0.5 + 13 / 28), 4: close(1 + 55 / 70) });
  });
});
