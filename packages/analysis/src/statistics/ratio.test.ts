import { expect, it } from "vitest";
import { many, noiseSource } from "../testing/runs.ts";
import { RatioMeter } from "./ratio.ts";
import { signTest } from "./sign-test.ts";

function ratioOf(count: number, seed: number) {
  const noise = noiseSource(seed, 1);
  const meter = new RatioMeter(1e-9);
  for (let puzzle = 0; puzzle < count; puzzle++) meter.add(1, 2 * noise());
  const ratio = meter.ratio();
  return { low: Number(ratio?.low), high: Number(ratio?.high), count };
}

it("gives Student's interval, and none for one puzzle", () => {
  const meter = new RatioMeter(1);
  meter.add(1, Math.E);
  expect(meter.ratio()).toEqual({ value: expect.closeTo(Math.E), low: null, high: null, count: 1 });
  for (const log of [2, 3, 4, 5]) meter.add(1, Math.exp(log));
  // The logarithms 1 to 5 have a mean of 3 and a standard error of √0.5, and t is 2.776 at four degrees of freedom.
  expect(Math.log(Number(meter.ratio()?.high))).toBeCloseTo(3 + 2.776 * Math.SQRT1_2, 3);
});

it("gives the sign test's exact chances", () => {
  expect(signTest(0, 8)).toBeCloseTo(2 / 256, 12);
  expect(signTest(9, 1)).toBeCloseTo(22 / 1024, 12);
  expect([signTest(0, 0), signTest(4, 4), signTest(0, 1)]).toEqual([1, 1, expect.closeTo(1)]);
  expect(signTest(500_000, 400_000)).toBeLessThan(1e-100);
});

it.each([6, 40, 3000])("holds the true ratio about 95 times in 100, over %i puzzles", (count) => {
  const held = many(200, (seed) => ratioOf(count, seed)).filter(({ low, high }) => low <= 2 && high >= 2);
  expect(held.length).toBeGreaterThanOrEqual(182);
  expect(held.length).toBeLessThanOrEqual(198);
});

it("narrows as theory says", () => {
  const { low, high, count } = ratioOf(250_000, 1);
  expect(Math.log(high / low) / ((2 * 1.96) / Math.sqrt(count))).toBeCloseTo(1, 0.6);
});

it("counts zero as the least amount, and skips what was not measured", () => {
  const meter = new RatioMeter(1);
  meter.add(null, 3);
  expect(meter.ratio()).toBeNull();
  meter.add(0, 0);
  meter.add(0, 4);
  expect(meter.ratio()).toMatchObject({ value: expect.closeTo(2), count: 2 });
});
