import { Fit } from "@solveyard/solver";
import fc from "fast-check";
import { expect, it } from "vitest";
import { queens } from "./index.ts";
import { idXmlOf, jsonOf, pathXmlOf } from "./testing/documents.ts";
import { puzzleOf, readAll } from "./testing/puzzles.ts";

const SETTINGS = { seed: 1, numRuns: 300 };

const placements = fc
  .integer({ min: 1, max: 9 })
  .chain((size) => fc.array(fc.option(fc.nat(size - 1), { freq: 2 }), { minLength: size, maxLength: size }));
const squaresOf = (rows) => rows.flatMap((row, column) => (row === null ? [] : [[column, row]]));
const startsOf = (rows) => `${rows.length} start ${squaresOf(rows).join(" ")}`;
const pinsOf = (rows) => `${rows.length} ${squaresOf(rows).reverse().join(" ")}`;
const csplibOf = (rows) =>
  `letting n = ${rows.length}\nletting init = ${JSON.stringify(squaresOf(rows).map((square) => square.reverse()))}`;

const SCRAPS = [...'0179-.,;#$ \n"[]{}<>/:&\0é', "..", "null", "1e99", "start", "letting ", "<NQueens>", "</Queen>"];
const scraps = fc.string({ unit: fc.constantFrom(...SCRAPS), maxLength: 3 });
const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(4), scraps), { minLength: 1, maxLength: 3 });

function expectPuzzlesOrMessages(content) {
  for (const reading of readAll(content)) {
    if (reading.type !== "puzzle") expect(reading.message).toMatch(/^line \d+: \S/);
    else expect(queens.load(queens.print(reading.puzzle))).toEqual(reading.puzzle);
  }
}

it("a board is the same puzzle in every format that can hold it", () => {
  const property = fc.property(placements, (rows) => {
    for (const write of [jsonOf, idXmlOf, pathXmlOf]) expect(puzzleOf(write(rows))).toEqual(puzzleOf(startsOf(rows)));
    expect(puzzleOf(csplibOf(rows))).toEqual(puzzleOf(pinsOf(rows)));
  });
  fc.assert(property, SETTINGS);
});

it.each([startsOf, pinsOf, csplibOf, jsonOf, idXmlOf, pathXmlOf])(
  "a damaged file gives puzzles or messages: %o",
  (write) => {
    const property = fc.property(placements, edits, (rows, changes) => {
      const characters = [...write(rows)];
      for (const [place, cut, scrap] of changes) characters.splice(place % (characters.length + 1), cut, scrap);
      expectPuzzlesOrMessages(characters.join(""));
      expect(Object.values(Fit)).toContain(queens.detect(characters.join("")));
    });
    fc.assert(property, SETTINGS);
  },
);

it("any JSON in the model's fields gives a puzzle or a message", () => {
  const value = fc.oneof(fc.nat(2), fc.jsonValue({ maxDepth: 1 }));
  const list = fc.oneof(
    value,
    fc.array(fc.record({ id: value, index: value, column: value, row: value }), { maxLength: 2 }),
  );
  const models = fc.record({ n: value, columnList: list, rowList: list, queenList: list }, { requiredKeys: [] });
  fc.assert(fc.property(models.map(JSON.stringify), expectPuzzlesOrMessages), SETTINGS);
});

it("any bytes give puzzles or messages", () => {
  fc.assert(fc.property(fc.uint8Array({ maxLength: 200, size: "max" }), expectPuzzlesOrMessages), SETTINGS);
});

// A reader that took quadratic time would not finish these.
it.each([...SCRAPS, " 1,1", "; ", "int("])("a long run of %j gives puzzles or messages", (scrap) => {
  for (const start of ["", "8", "n ", "letting init = ", "{", "<NQueens>"]) {
    const text = `${start}${scrap.repeat(100_000)}x`;
    expect(Object.values(Fit)).toContain(queens.detect(text.slice(0, 64 * 1024)));
    expectPuzzlesOrMessages(text);
  }
});
