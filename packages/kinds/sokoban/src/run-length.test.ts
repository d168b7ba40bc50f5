import fc from "fast-check";
import { expect, test } from "vitest";
import { expandRunLengths } from "./run-length.ts";

/** Pairs of a text with run lengths and what it stands for. */
const { runs } = fc.letrec((tie) => ({
  runs: fc
    .array(tie("run"), { maxLength: 3 })
    .map((parts) => [0, 1].map((side) => parts.map((part) => part[side]).join(""))),
  run: fc
    .tuple(fc.integer({ min: 1, max: 5 }), fc.oneof({ maxDepth: 3 }, fc.constantFrom("l", "U"), tie("runs")))
    .map(([count, unit]) =>
      Array.isArray(unit) ? [`${count}(${unit[0]})`, unit[1].repeat(count)] : [count + unit, unit.repeat(count)],
    ),
}));

test("the first characters are those of the whole text, and the limit holds for the whole", () => {
  const property = fc.property(runs, fc.nat(60), fc.integer({ min: 5, max: 200 }), ([encoded, plain], most, limit) => {
    const expected = plain.length > limit ? { tooLong: true } : { text: plain.slice(0, most) };
    expect(expandRunLengths(encoded, limit, most)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("the rest is never made, even if no string could hold it", () => {
  expect(expandRunLengths("u999999(999999(lr))", Infinity, 4)).toEqual({ text: "ulrl" });
});
