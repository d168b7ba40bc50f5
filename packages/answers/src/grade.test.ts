import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { readLimits } from "@solveyard/contracts";
import { openCollection, Spool } from "@solveyard/intake";
import { pigeonholes } from "@solveyard/sat/testing/formulas";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { listInMemory } from "./find.ts";
import { gradeAnswers, inBatches, readAnswers, resultOfGrade, withPuzzles } from "./index.ts";

const ONE = "#####\n#@$.#\n#####\n";
const TWO = "######\n#@$ .#\n######\n";
const NO_PLAYER = "#####\n# $.#\n#####\n";
const FILES = { "set/a/000.txt": [ONE, TWO, NO_PLAYER].join("\n"), "set/b/000.txt": TWO, "set/b/001.txt": ONE };

const limits = readLimits({});
const spool = new Spool(limits);
const options = { registry: BUILT_IN, limits, spool, warn: () => {} };
afterAll(() => spool.remove());

let written = 0;
function source(name, content) {
  const path = join(spool.folder, `test-${written++}`);
  writeFileSync(path, content);
  return { name, path, required: true };
}

async function grade(answers, { files = FILES, lenient = false, fullChecks = undefined } = {}) {
  const sources = Object.entries(files).map(([name, text]) => source(name, text));
  const { kind, entries } = await openCollection(sources, options);
  const rows = inBatches(readAnswers([source("answers", answers)], kind, options));
  const graded = [];
  const rules = { options: {}, lenient, withPlayed: true, fullChecks };
  for await (const batch of gradeAnswers(kind, withPuzzles(listInMemory(entries), rows), rules)) graded.push(...batch);
  return graded;
}

const brief = (graded) => graded.map(({ row, puzzle, check }) => [row.line, puzzle?.position, check.reason ?? "valid"]);
const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");

describe("a row's puzzle", () => {
  it("is named by hash, by position, or by file and index", async () => {
    const [{ puzzle }] = await grade(lines({ position: 2, solution: "" }));
    const names = [
      [{ hash: puzzle.hash }, 2],
      [{ hash: puzzle.hash, position: 4 }, 4],
      [{ hash: puzzle.hash, position: 1 }, 2],
      [{ position: "5" }, 5],
      [{ file: "set/a/000.txt", index: 2 }, 2],
      [{ file: "b/000.txt", index: 1 }, 4],
      [{ file: "C:\\data\\set\\b\\001.txt", index: 1 }, 5],
    ];
    const graded = await grade(lines(...names.map(([name]) => ({ ...name, solution: "R" }))));
    expect(graded.map((one) => one.puzzle.position)).toEqual(names.map(([, position]) => position));
  });

  it.each([
    [{ hash: "v1:00", position: 1 }, "no puzzle has the hash v1:00"],
    [{ position: 0 }, "positions count from 1"],
    [{ position: 6 }, "no puzzle at position 6"],
    [{ position: 3 }, "the puzzle is invalid"],
    [{ file: "000.txt", index: 1 }, "may be set/a/000.txt or set/b/000.txt"],
    [{ file: "set/b/000.txt", index: 2 }, "has no puzzle 2"],
    [{ file: "set/b/000.txt", index: 0 }, "has no puzzle 0"],
    [{ file: "01.txt", index: 1 }, 'no file "01.txt"'],
    [{ index: 1 }, '"index" needs "file"'],
    [{}, "names no puzzle"],
  ])("is never guessed: %j", async (name, words) => {
    const [{ check }] = await grade(lines({ ...name, solution: "R" }));
    expect(check).toEqual({ valid: false, reason: "no-puzzle", message: expect.stringContaining(words) });
  });
});

describe("a file of answers", () => {
  it.each([
    ["JSON Lines", '{"position":1,"solution":"R"}\r\n{"position":2,"solution":["r","l"]}\r\n'],
    ["a JSON list", '[\n{"position":1,"solution":"R"},{"position":2,"solution":"Rl"}]'],
    ["CSV from pandas", ",position,solution\n0,1.0,R\n1,2.0,Rl\n"],
    ["CSV from a spreadsheet", '\ufeff"Solution";Position;cpuMs\r\nR;1;0,5\r\n;;\r\nRl;2;\r\n'],
    ["CSV under a title", "Attempts of Monday\n\nposition, solution\n1, R\n2, Rl\n"],
    ["tab-separated text in UTF-16", Buffer.from("\ufeffposition\tsolution\n1\tR\n2\tRl\n", "utf16le")],
    ["gzip", gzipSync("position,solution\n1,R\n2,Rl")],
    ["SOK", `${ONE}\nSolution\nR\n\n${TWO}\nSolution\nRl\n`],
  ])("may be %s", async (_, answers) => {
    expect(brief(await grade(answers)).map((row) => row.slice(1))).toEqual([
      [1, "valid"],
      [2, "unfinished"],
    ]);
  });

  it("loses only the rows that cannot be read, and names their lines", async () => {
    const json =
      '{"position":1,"solution":"R"}\n\n{"position":1,\n[1]\n{"position":1.5,"solution":"R"}\n{"position":1}\n{"position":1,"solution":"l"}';
    expect(brief(await grade(json))).toEqual([
      [1, 1, "valid"],
      ...[3, 4, 5].map((line) => [line, undefined, "syntax"]),
      [6, 1, "syntax"],
      [7, 1, "wall"],
    ]);
    expect(brief(await grade('position,solution\n2,"R\nR"\n1,R,R\n1,R\n'))).toEqual([
      [2, 2, "valid"],
      [4, undefined, "syntax"],
      [5, 1, "valid"],
    ]);
  });

  it.each([
    ["", "found no answer"],
    ["position,answer\n1,R\n", 'a header that has "solution"'],
    [ONE, "found no answer"],
    ['position,solution\n1,R\n1,"R\n1,R\n', "line 3: a quote is never closed"],
  ])("is refused as a whole: %j", (answers, words) => expect(grade(answers)).rejects.toThrow(words));

  it("grades what stands before the cut in a list that is cut short", async () => {
    const rows = await grade('[{"position":1,"solution":"R"},\n{"position":1,');
    expect(rows.map(({ row, check }) => [row.line, check?.valid])).toEqual([
      [1, true],
      [2, false],
    ]);
  });

  it("drops the apostrophe that the CSV export puts before a model", async () => {
    const graded = await grade("position,solution\n1,'-1 2\n", { files: { "f.cnf": "p cnf 2 2\n-1 0\n2 0\n" } });
    expect(brief(graded)).toEqual([[2, 1, "valid"]]);
  });

  it("gives any solution the same grade in CSV as in JSON Lines", async () => {
    const solutions = fc.array(fc.string({ unit: fc.constantFrom(...'RRrl2(),;"\n \\é\x01') }), { minLength: 1 });
    const agree = async (texts) => {
      const csv = `position,solution\n${texts.map((text) => `2,"${text.replaceAll('"', '""')}"\n`).join("")}`;
      const json = lines(...texts.map((solution) => ({ position: 2, solution })));
      const [fromCsv, fromJson] = [await grade(csv), await grade(json)].map((graded) =>
        graded.map(({ check }) => check),
      );
      expect(fromCsv).toHaveLength(texts.length);
      expect(fromCsv).toEqual(fromJson);
    };
    await fc.assert(fc.asyncProperty(solutions, agree), { seed: 1, numRuns: 40 });
  });
});

describe("the result of a row", () => {
  const resultOf = async (row, lenient = false) =>
    resultOfGrade(BUILT_IN.find("sokoban"), (await grade(lines({ position: 2, ...row }), { lenient }))[0], lenient);

  it("takes lengths from the checker, and no proof from the row", async () => {
    const row = { solution: "2r", pushes: 1, optimal: "pushes", cpuMs: 3, explored: 4 };
    const expected = {
      status: "solved",
      solution: "RR",
      pushes: 2,
      optimal: null,
      cpuMs: 3,
      explored: 4,
      stats: { answer: "2r" },
    };
    expect(await resultOf(row)).toMatchObject(expected);
    expect(await resultOf({ status: "unsolvable", solution: "", proofChecked: true })).toMatchObject({
      status: "error",
      solution: "RR",
      evidence: "checked",
      proofChecked: false,
    });
  });

  it("keeps a rejected answer so that a strict replay stops where it failed", async () => {
    expect(await resultOf({ solution: "RuR" })).not.toHaveProperty("moves");
    expect(await resultOf({ solution: "RuR" })).toMatchObject({
      status: "rejected",
      solution: "RuR",
      reason: "wall",
      failedAt: 2,
    });
    expect(await resultOf({ solution: "uur?" }, true)).toMatchObject({
      solution: "R",
      reason: "syntax",
      failedAt: 2,
      stats: { answer: "uur?", skipped: 2 },
    });
  });
});

it("gives only so many hard claims a full check, and still settles the easy ones after them", async () => {
  const { variables, clauseCount, literals } = pigeonholes(9, 8);
  const hard = (spare) => `p cnf ${variables + spare} ${clauseCount}\n${literals.join(" ")}\n`;
  const formulas = [hard(0), hard(1), "p cnf 1 2\n1 0\n-1 0\n", "p cnf 1 1\n1 0\n"];
  const files = Object.fromEntries(formulas.map((text, at) => [`${at}.cnf`, text]));
  const claims = lines(...[1, 2, 1, 3, 4].map((position) => ({ position, status: "unsolvable" })));
  const graded = await grade(claims, { files, fullChecks: 1 });
  expect(graded.map(({ judged }) => judged)).toMatchObject([
    { status: "unsolvable", evidence: "checked" },
    { status: "unsolvable", evidence: "claimed", message: expect.stringContaining("only a brief look") },
    { status: "unsolvable", evidence: "checked" },
    { status: "unsolvable", evidence: "checked" },
    { status: "error", solution: "1" },
  ]);
});

it.each([
  ["JSON Lines", lines(...[1, 2].map((position) => ({ position, status: "unsolvable", options: { circular: true } })))],
  [
    "CSV",
    `position,solution,status,options\n${[1, 2].map((at) => `${at},,unsolvable,"{""circular"":true}"\n`).join("")}`,
  ],
])("does not call a claim false that %s makes under other rules, unless they make no difference", async (_, claims) => {
  const graded = await grade(claims, { files: { "levels.sok": `####\n#@*#\n####\n\n${ONE}` } });
  expect(graded.map((one) => resultOfGrade(BUILT_IN.find("sokoban"), one, false))).toMatchObject([
    { status: "gave-up", evidence: null, warning: expect.stringContaining("circular=true") },
    { status: "error", solution: "R" },
  ]);
});
