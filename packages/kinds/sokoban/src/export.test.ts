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

describe("the SOK export of an uploaded file", () => {
  const entriesOf = (text, file = "a") =>
    readAll(text, { withPassage: true }).map((reading, at) => ({ solutions: [], ...reading, file, index: at + 1 }));

  /** Gives the solution to each valid level, or to those that are chosen. */
  function exportOf(files, solution = "RR", chosen = (_at) => true) {
    const entries = files.flatMap((text) => entriesOf(text));
    const results = entries.map((entry, at) => ({
      ...SOLVED,
      puzzle: entry.puzzle ?? null,
      title: entry.title ?? "",
      solution: chosen(at) ? solution : null,
      original: { passage: null, ...entry, position: at + 1 },
    }));
    return exported(...results);
  }

  it("keeps every line, and puts the solution after the level's own notes", () => {
    const before = `:: hidden\nCollection: Mine\n\nOne\n  *\n${BOARD}  \nAuthor:\u00a0Me\nComment:\n\n#@#\nComment-End:\n`;
    const after = "\nBroken\n#####\n# $.#\n#####\nSolution: R\n";
    expect(exportOf([before + after])).toBe(`${before}\nSolution\nRR\nSolver: auto\n${after}`);
  });

  const WIDE = "#######\n#     #\n#@$ . #\n#     #\n#######";
  it.each([
    ["the same", "RR", "RR", false],
    ["the same, written otherwise", "2r", "RR", false],
    ["longer", "RR", "udRR", false],
    ["shorter", "udRR", "RR", true],
    ["longer than a wrong one", "R", "udRR", true],
    ["fewer pushes in more moves", "RurrdLulldRR", "ududududududRR", true],
  ])("with a solution that is %s", (_, stored, found, added) => {
    const file = `${WIDE}\n\nSolution\n${stored}\n`;
    expect(exportOf([file], found)).toBe(added ? `${file}\nSolution\n${found}\nSolver: auto\n\n` : file);
  });

  const LINES = [
    "",
    "",
    "; 1",
    "; 2",
    "Name",
    "Dud",
    "Title: A",
    "Title: B",
    "Author: Me",
    ":: hidden",
    "-----",
    "```",
  ];
  const MORE = [
    "Comment: x",
    "Comment:\n#@#\nComment-End:",
    "Solution\nRlRR",
    "udududududRR",
    "## Head",
    "#####\n#$. #\n#####\n",
  ];
  const notes = fc.array(fc.constantFrom(...LINES, ...MORE), { maxLength: 4 });
  const file = fc
    .tuple(notes, fc.array(notes, { minLength: 1, maxLength: 4 }))
    .map(([header, levels]) => [
      ...header,
      ...levels.flatMap((lines) => [BOARD, ...lines, ...(lines.length ? [] : [""])]),
    ])
    .map((lines) => `${lines.join("\n")}\n`);

  it("loses no line, title or solution of any files, and a second round changes nothing", () => {
    const property = fc.property(fc.array(file, { minLength: 1, maxLength: 3 }), fc.nat(), (files, choice) => {
      const chosen = (at) => ((choice >> at) & 3) > 0;
      const once = exportOf(files, "RR", chosen);
      expect(exportOf([once], "RR", chosen)).toBe(once);

      const left = files.join("").split("\n").slice(0, -1);
      for (const line of once.split("\n")) if (line === left[0]) left.shift();
      expect(left).toEqual([]);

      const expected = files
        .flatMap((text) => entriesOf(text))
        .map(({ type, title, solutions }, at) => ({
          type,
          title,
          solutions: [...solutions.map(({ solution }) => solution), ...(type === "puzzle" && chosen(at) ? ["RR"] : [])],
        }));
      const found = entriesOf(once).map(({ type, title, solutions }) => ({
        type,
        title,
        solutions: solutions.map(({ solution }) => solution),
      }));
      expect(found).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("gives levels that are taken out of their file, in any order, their own titles and solutions", () => {
    const property = fc.property(file, (text) => {
      const entries = entriesOf(text)
        .filter(({ puzzle }) => puzzle)
        .reverse();
      // Moves in a header that solve the first level would show that the file has its solutions above its boards.
      fc.pre(!entries.some(({ credits }) => credits.header.some((note) => note.text.includes("RR"))));
      const results = entries.map((entry, at) => ({
        ...SOLVED,
        title: `Level ${at}`,
        solution: null,
        original: { ...entry, index: at + 1, position: at + 1, passage: null },
      }));
      const movesOf = ({ solutions }) =>
        solutions.map(({ solution }) => solution).filter((moves) => !moves.startsWith("Dud"));
      expect(entriesOf(exported(...results)).map((entry) => [entry.title, movesOf(entry)])).toEqual(
        entries.map((entry, at) => [`Level ${at}`, expect.arrayContaining(movesOf(entry))]),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("lets no title or note of a solution change what is read", () => {
    const texts = fc.string({
      unit: fc.constantFrom(..."\n ;:#", BOARD, "Title:", "Comment:", "Solution", "RR", "Author:"),
    });
    const property = fc.property(texts, texts, (solutionTitle, solutionNotes) => {
      const entry = { ...SOLVED, solver: "", solutionTitle, solutionNotes };
      const level = { title: "One", puzzle, solutions: [{ solution: "RR" }] };
      expect(readAll(exported(entry, entry))).toMatchObject([level, level]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("prints a level from a format without solutions afresh, and keeps its title apart from the file before", () => {
    const slc = '<SokobanLevels><Level Id="Two"><L>######</L><L>#@$ .#</L><L>######</L></Level></SokobanLevels>';
    expect(readAll(exportOf([`Title: One\n${BOARD}\n`, slc]))).toMatchObject([{ title: "One" }, { title: "Two" }]);
  });
});
