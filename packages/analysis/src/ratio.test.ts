import { expect, it } from "vitest";
import { RatioMeter } from "./ratio.ts";
import { many, noiseSource } from "./testing/runs.ts";

function ratioOf(count: number, seed: number) {
  const noise = noiseSource(seed, 1);
  const meter = new RatioMeter(1e-9);
  for (let puzzle = 0; puzzle < count; puzzle++) meter.add(1, 2 * noise());
  return meter.ratio() ?? expect.unreachable();
}

it("gives the same interval every time", () => {
  expect(ratioOf(3000, 1)).toEqual(ratioOf(3000, 1));
});

it.each([6, 40, 3000])("holds the true ratio about 95 times in 100, over %i puzzles", (count) => {
  const held = many(200, (seed) => ratioOf(count, seed)).filter(({ low, high }) => low <= 2 && high >= 2);
  expect(held.length).toBeGreaterThanOrEqual(182);
  expect(held.length).toBeLessThanOrEqual(198);
});

it("narrows as theory says, far past the number of groups", () => {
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
