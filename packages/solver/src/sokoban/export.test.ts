import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SOK_EXPORT } from "./export.ts";
import { levelOf, readAll } from "./testing/reading.ts";

const BOARD = "######\n#@$ .#\n######";
const puzzle = levelOf(BOARD);
const SOLVED = { puzzle, title: "One", status: "solved", message: null, solver: "auto", solution: "RR" };
const INVALID = { ...SOLVED, puzzle: null, status: "invalid", message: "line 2: no player", solution: null };

const exported = (...entries) => entries.map(SOK_EXPORT.print).join("");

describe("the SOK export", () => {
  it("prints a level with its solution", () => {
    expect(exported(SOLVED)).toBe(`${BOARD}\nTitle: One\nStatus: solved\n\nSolution\nRR\nSolver: auto\n\n`);
  });

  it("prints an invalid entry as hidden comments", () => {
    expect(exported(INVALID)).toBe(":: Title: One\n:: Status: invalid (line 2: no player)\n\n");
  });

  it("wraps a long solution", () => {
    const solution = `R${"lr".repeat(100)}R`;
    const lines = exported({ ...SOLVED, solution }).match(/^[lrR]+$/gm);
    expect(lines.map((line) => line.length)).toEqual([70, 70, 62]);
    expect(lines.join("")).toBe(solution);
  });

  it.each([
    [`a\n\n${BOARD}`, "a ###### #@$ .# ######"],
    ["a\r\nTitle: b\u2028c\u0085d", "a Title: b c d"],
    ["a\0b\u001b[0m", "a b [0m"],
    ["<SokobanLevels><L>&amp;", "<SokobanLevels><L>&amp;"],
    ["6#|#@$-.#|6#", "6#|#@$-.#|6#"],
    ["Comment:", "Comment:"],
    [":: hidden", ":: hidden"],
    ["", null],
  ])("keeps the title %j as text", (title, read) => {
    expect(readAll(exported({ ...SOLVED, title }, { ...INVALID, title }, SOLVED))).toMatchObject([
      { title: read, puzzle },
      { title: "One", puzzle },
    ]);
  });

  it("lets no text add a level, lose one or rename another", () => {
    const texts = fc.string({ unit: fc.constantFrom(..."\n\r\f\v\0\u2029 ;>:#", BOARD, "Title:", "Comment:") });
    const readsBack = (text, entry) => {
      const readings = readAll(exported(SOLVED, { ...entry, title: text, message: text, solver: text }, SOLVED));
      const between = entry.puzzle ? [{ puzzle }] : [];
      expect(readings).toMatchObject([{ title: "One", puzzle }, ...between, { title: "One", puzzle }]);
    };
    fc.assert(fc.property(texts, fc.constantFrom(SOLVED, INVALID), readsBack), { seed: 1, numRuns: 300 });
  });
});
