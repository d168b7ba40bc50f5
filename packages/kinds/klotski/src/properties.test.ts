import { Fit } from "@solveyard/solver";
import fc from "fast-check";
import { expect, it } from "vitest";
import { classicShapeOf } from "./board.ts";
import { klotski } from "./index.ts";
import { boardOf, CLASSIC, codeOf, gridOf, randomClassic, randomWalled, readAll } from "./testing/boards.ts";

const SETTINGS = { seed: 1, numRuns: 500 };

const classics = fc.tuple(fc.nat(), fc.nat(16)).map(([seed, emptyCells]) => randomClassic(seed, emptyCells));
const walled = fc.nat().map((seed) => randomWalled(seed, { width: 6, height: 4, pieces: 12 }));

const TYPES = { square: 1, across: 2, upright: 3, single: 4 };
const lettered = (board) => gridOf(board, (_, piece) => "zyxwvutsrqponmlkj"[piece], ".");
const joined = (rows, separator) => rows.map((row) => row.join(separator)).join("\n");
const notations = fc.constantFrom(
  (board) => joined(lettered(board), ""),
  (board) => joined(lettered(board), " "),
  (board) => joined(lettered(board), ", "),
  (board) => JSON.stringify(lettered(board), null, 2),
  (board) => JSON.stringify(gridOf(board, (_, piece) => piece + 5, 0)),
  (board) =>
    joined(
      gridOf(board, (cells) => TYPES[classicShapeOf(cells)], 0),
      "",
    ),
  (board) => codeOf(board),
  (board) =>
    codeOf(board)
      .toUpperCase()
      .replace(/(?<=.)0+$/, ""),
);

const SCRAPS = [...'#*.- \t\n\r,;[]"01234AaF曹\0😀', "\n\n", "; ", "0x"];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.string({ unit: fc.constantFrom(...SCRAPS), maxLength: 4 })), {
  maxLength: 4,
});
const texts = fc.oneof(
  fc.tuple(classics, notations).map(([board, write]) => write(board)),
  walled.map(klotski.print),
);
const damaged = fc.tuple(texts, edits).map(([text, changes]) => {
  const characters = [...text];
  for (const [place, cut, scrap] of changes) characters.splice(place % (characters.length + 1), cut, scrap);
  return characters.join("");
});

function expectPuzzlesOrMessages(content) {
  for (const reading of readAll(content)) {
    if (reading.type === "invalid") expect(reading.message).toMatch(/^line \d+: \S/);
    else expect(klotski.load(klotski.print(reading.puzzle))).toEqual(reading.puzzle);
  }
}

it("a 4×5 layout is the same puzzle in every notation, or is refused if it is full", () => {
  const property = fc.property(classics, notations, (board, write) => {
    if (board.pieces.flat().length < 20) expect(boardOf(write(board))).toEqual(board);
    else expect(readAll(write(board))).toMatchObject([{ message: expect.stringContaining("no cell is empty") }]);
  });
  fc.assert(property, { ...SETTINGS, numRuns: 1500 });
});

it("a walled board's canonical text reads back as that board", () => {
  const unbroken = walled.filter((board) => !/^\n|\n\n/.test(klotski.print(board)));
  const property = fc.property(unbroken, (board) => {
    expect(boardOf(klotski.print(board))).toEqual(board);
  });
  fc.assert(property, { ...SETTINGS, numRuns: 1000 });
});

it("a damaged board gives puzzles or messages, and the next board is still read", () => {
  const property = fc.property(damaged, (text) => {
    expectPuzzlesOrMessages(text);
    expect(Object.values(Fit)).toContain(klotski.detect(text));
    expect(readAll(`${text}\n\n; Next\n${CLASSIC}`).at(-1)).toMatchObject({ title: "Next", puzzle: boardOf(CLASSIC) });
  });
  fc.assert(property, { ...SETTINGS, numRuns: 1000 });
});

it("any bytes give puzzles or messages", () => {
  fc.assert(fc.property(fc.uint8Array({ maxLength: 200, size: "max" }), expectPuzzlesOrMessages), SETTINGS);
});

// A reader that took quadratic time would not finish these.
it.each([...SCRAPS, "[1,", "a ", "1,", ' "', "#*."])("a long run of %j gives puzzles or messages", (scrap) => {
  for (const start of ["", "; ", "[[", "###\n"]) expectPuzzlesOrMessages(`${start}${scrap.repeat(100_000)}x`);
});
