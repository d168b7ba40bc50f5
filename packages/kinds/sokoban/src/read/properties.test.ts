import { plainText } from "@solveyard/solver";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BOX, GOAL, loadLevel, printLevel } from "../level.ts";
import { randomLevel } from "../testing/random-level.ts";
import { levelOf, READ_LIMITS, readAll } from "../testing/reading.ts";
import { detectLevels, readLevels } from "./index.ts";

const SETTINGS = { seed: 1, numRuns: 400 };

const levels = fc
  .record({ seed: fc.nat(), spareGoals: fc.nat(2), circular: fc.boolean() })
  .map(({ seed, ...shape }) => randomLevel(seed, { ...shape, maxSide: 12, maxBoxes: 8 }));

const rowsOf = (level) => printLevel(level).trimEnd().split("\n");
const encode = (row) => row.replaceAll(" ", "-").replace(/(.)\1+/g, (run, symbol) => `${run.length}${symbol}`);
const LETTERS = { "@": "p", "+": "P", $: "b", "*": "B", " ": "_" };

const SPELLINGS = [
  (rows) => rows.join("\n"),
  (rows) => rows.map((row) => `> ${row}  `).join("\r\n"),
  (rows) => rows.map((row) => `\t${row}`).join("\r"),
  (rows) => rows.map(encode).join("\n"),
  (rows) => rows.map(encode).join("|"),
  (rows) => rows.join("\n").replace(/[@+$* ]/g, (symbol) => LETTERS[symbol]),
  (rows) => ["*#.#*", ...rows.map((row) => `#${row.padEnd(20)}*`)].join("\n"),
  (rows) => `<SokobanLevels><Level>${rows.map((row) => `<L>${row}</L>`).join("\n")}</Level></SokobanLevels>`,
];
const spellings = fc.constantFrom(...SPELLINGS);

const SCRAPS = [
  ..."#@+$*. -_pPbBWmo\t\n\r|()>;0379\0é",
  "\n\n",
  "Title:",
  "Comment:",
  "Comment-End:",
  "<L>",
  "</Level>",
  "&",
];
const scraps = fc.string({ unit: fc.constantFrom(...SCRAPS), maxLength: 6 });
const damagedFiles = fc
  .tuple(levels, spellings, fc.array(fc.tuple(fc.nat(), fc.nat(3), scraps), { maxLength: 4 }))
  .map(([level, spell, edits]) =>
    edits.reduce(
      (text, [place, cut, scrap]) =>
        text.slice(0, place % text.length) + scrap + text.slice((place % text.length) + cut),
      `${spell(rowsOf(level))}\n\n; é\n${printLevel(level)}`,
    ),
  );

function expectSound(reading) {
  if (reading.type !== "puzzle") return expect(reading.message).toMatch(/^line \d+: /);
  const count = (flag) => reading.puzzle.squares.filter((flags) => flags & flag).length;
  expect(count(BOX)).toBeGreaterThan(0);
  expect(count(GOAL)).toBeGreaterThanOrEqual(count(BOX));
  expect(levelOf(printLevel(reading.puzzle))).toEqual(reading.puzzle);
}

describe("the reader", () => {
  it("reads what is printed, as the loader does", () => {
    const roundTrip = (level) => {
      expect(levelOf(printLevel(level))).toEqual(level);
      expect(loadLevel(printLevel(level))).toEqual(level);
    };
    fc.assert(fc.property(levels, roundTrip), SETTINGS);
  });

  it("gives every spelling of a level the same text to hash", () => {
    const sameText = (level, spell) => {
      expect(printLevel(levelOf(spell(rowsOf(level))))).toBe(printLevel(level));
    };
    fc.assert(fc.property(levels, spellings, sameText), SETTINGS);
  });

  it("gives another text to hash when the player or the board is moved", () => {
    const boards = ["#@ $.#", "# @$.#", "#.$ @#"].map((row) => printLevel(levelOf(`######\n${row}\n######`)));
    expect(new Set(boards).size).toBe(boards.length);
  });

  it.each([
    ["damaged files", damagedFiles],
    ["symbols at random", fc.string({ unit: fc.constantFrom(...SCRAPS), size: "large" })],
    ["bytes at random", fc.uint8Array({ size: "medium" })],
  ])("makes valid levels or messages of %s", (_, contents) => {
    const survives = (content) => {
      readAll(content).forEach(expectSound);
      expect([0, 1, 2, 3]).toContain(detectLevels(Buffer.from(content).toString()));
    };
    fc.assert(fc.property(contents, survives), SETTINGS);
  });

  it("reads the same however the text is divided", () => {
    const sameReadings = (text, size) => {
      const pieces = Array.from({ length: text.length / size + 1 }, (_, at) => text.slice(at * size, at * size + size));
      const source = plainText(() => pieces);
      expect([...readLevels(source, READ_LIMITS)]).toEqual(readAll(text));
    };
    fc.assert(fc.property(damagedFiles, fc.integer({ min: 1, max: 40 }), sameReadings), SETTINGS);
  });

  // A reader that went back over what it has read would not finish these.
  it.each(["#", " ", ">", "(", "9", "|", "; ", "#\n", "Comment:\n", "-#"])("gets past a long run of %j", (unit) => {
    const readings = readAll(`${unit.repeat(200_000)}x\n\n#####\n#@$.#\n#####`);
    expect(readings).toMatchObject([{ type: "puzzle" }]);
  });
});
