import { expect, test } from "vitest";
import { DENSITY_CELLS, densityOf } from "./density.ts";

const SIZE = 1_000_003;
const inner = (density) =>
  density.filter((_, at) => at >= 2 * DENSITY_CELLS && at < density.length - 2 * DENSITY_CELLS);

test.each([230, 251, 450])("%i stripes, which are finer than the cells, make no bands", (stripes) => {
  const density = inner(densityOf(Int32Array.from({ length: SIZE }, (_, column) => (column * stripes) % SIZE)));
  const middle = density.filter((_, at) => at % DENSITY_CELLS > 1 && at % DENSITY_CELLS < DENSITY_CELLS - 2);
  expect(middle.reduce((most, value) => Math.max(most, Math.abs(value - 1)), 0)).toBeLessThan(0.02);
});

test("queens that do lie together show where they are", () => {
  const density = densityOf(Int32Array.from({ length: SIZE }, (_, column) => column));
  expect(density[100 * DENSITY_CELLS + 100]).toBeGreaterThan(50);
  expect(density[100 * DENSITY_CELLS + 110]).toBe(0);
});
