import { describe, expect, it } from "vitest";
import { sokoban } from "../index.ts";
import { printLevel } from "../level.ts";
import { READ_LIMITS, readAll } from "../testing/reading.ts";

const ONE = "######\n#@$ .#\n######";
const TWO = "#####\n#@$.#\n#####";
const boardsIn = (text, symbols = undefined) =>
  readAll(text, { symbols }).map((reading) => reading.message ?? printLevel(reading.puzzle).trimEnd());

describe("named symbols", () => {
  it.each([
    ["wall=X,box=*", "XXXXXX\nX@* .X\nXXXXXX"],
    ["player=&, box=B, box-on-goal=X", "######\n#&B .#\n######"],
    ["floor=.,goal=G,box=B,player=P", "######\n#PB.G#\n######"],
    ["wall=0,floor=1,goal=2,box=4,player=5", "0 0 0 0 0 0\n0 5 4 1 2 0\n0 0 0 0 0 0"],
    ["wall=0,floor=1,goal=2,box=4,player=5", "0,0,0,0,0,0\n0,5,4,1,2,0\n0,0,0,0,0,0"],
    ["wall=🧱,floor=⬜,goal=❎,box=📦,player=🙂", "🧱🧱🧱🧱🧱🧱\n🧱🙂📦⬜️❎🧱\n🧱🧱🧱🧱🧱🧱"],
    ["goal=,,wall=X,wall=Y", "XXXXXX\nY@$ ,Y\nXXXXXX"],
    ["wall=X", '"XXXXXX",\n"X@$ .X",\n"XXXXXX",'],
    ["wall=X", "<SokobanLevels><Level><L>XXXXXX</L><L>X@$ .X</L><L>XXXXXX</L></Level></SokobanLevels>"],
  ])("%s reads %j", (symbols, text) => {
    expect(boardsIn(text, symbols)).toEqual([ONE]);
  });

  it("leave titles and the uploaded text alone", () => {
    const board = "XXXXXX\nX@* .X\nXXXXXX";
    const readings = readAll(`XMAS BOX\n${board}`, { symbols: "wall=X,box=*", withText: true });
    expect(readings).toMatchObject([{ type: "puzzle", title: "XMAS BOX", text: board }]);
  });

  it.each(["$", "P", "2"])("make %j, which names no square, a fault", (stray) => {
    expect(boardsIn(`XXXXXX\nX@*${stray}.X\nXXXXXX`, "wall=X,box=*")[0]).toContain(`line 2: "${stray}" in row 2`);
  });

  it.each([
    ["wall", 'cannot read "wall"'],
    ["wall=XX", "one character"],
    ["crate=o", '"crate" is no square'],
    ["constructor=o", "is no square"],
    ["wall=X,box=X", '"X" is given to two squares'],
  ])("%s is refused", (symbols, message) => {
    expect(sokoban.checkSymbols(symbols)).toContain(message);
  });
});

it.each([
  ["######\n#PB .#\n######", '"B" may be a box on a goal, as in SOK, or a plain box'],
  ["######\n#@$.o#\n######", '"o" and "." may both be goals'],
])("%j has two readings, which are named", (text, message) => {
  expect(boardsIn(text)[0]).toContain(message);
});

it.each([
  ["Java", 'String[][] L = {\n {\n  "######"\n  ,\n  "#@$ .#"\n  ,\n  "######"\n },\n {"#####", "#@$.#", "#####"}\n};'],
  ["Python", "a = ['######',  # top\n     '#@$ .#',\n     '######']\nb = ['#####', '#@$.#', '#####']"],
  ["C", 'char *a[] = {\n"######\\n"\n"#@$ .#\\n"\n"######\\n",\n"#####\\n#@$.#\\n#####"};'],
  ["lists of characters", JSON.stringify([ONE, TWO].map((board) => board.split("\n").map((row) => [...row])))],
  ["a spreadsheet's cells", "#,#,#,#,#,#\n#,@,$,,.,#\n#,#,#,#,#,#\n,,,,,\n#,#,#,#,#,\n#,@,$,.,#,\n#,#,#,#,#,"],
  ["a spreadsheet's column", '######;;\n"#@$ .#"\n######;;\n;;\n#####;;\n#@$.#;;\n#####;;'],
  ["rules of dashes", `------\n${ONE}\n------\n${TWO}\n------`],
  ["rules of stars", `${ONE}\n*********\n${TWO}`],
  ["a rule below decoration", `${ONE}\n---\n#*#\n###\n---\n${TWO}`],
])("reads levels in %s", (_, text) => {
  expect(boardsIn(text)).toEqual([ONE, TWO]);
});

it("lets a faulty level after a rule cost only itself", () => {
  expect(boardsIn(`${ONE}\n---\n#####\n# $.#\n#####`)).toEqual([ONE, "line 5: the level has no player"]);
});

it("takes titles from Markdown, and none from its fences", () => {
  const text = `# Mine\n\n## First\n\n\`\`\`\n${ONE}\n\`\`\`\n\n**Second**\n~~~text\n${TWO}\n~~~\n\n\`\`\`\n${ONE}\n\`\`\``;
  expect(readAll(text).map(({ title }) => title)).toEqual(["First", "Second", null]);
});

it.each([
  ["Solution 2/2\nRR\n\nSolver: me\n\nSaved game\nR*", ["RR"], null],
  ["Solution:\n\nRR", ["RR"], null],
  ["; Solution (pushes): 2(r)", ["2(r)"], null],
  ["Solution: R\nR", ["RR"], null],
  ["RR", ["RR"], null],
  ["Best\nudududud1\n0(ud) RR", ["udududud10(ud) RR"], null],
  ["Solution: 1-4u1,4-4l1\nSolution: r1", [], null],
  ["Comment:\nRR\nComment-End:", [], null],
  ["Solution: RR\n\nDud", ["RR"], "Dud"],
  ["\nL1", [], "L1"],
])("finds the stored solutions in %j", (notes, solutions, nextTitle) => {
  const [first, second] = readAll(`One\n${ONE}\n${notes}\n\n${TWO}`);
  expect((first.solutions ?? []).map(({ solution }) => solution)).toEqual(solutions);
  expect(second.title).toBe(nextTitle);
});

it("gives a level's text uncropped, and only on request", () => {
  const board = "########\n##@$ .##\n########\n  *  *";
  expect(readAll(`; 1\n${board}\nAuthor: me`, { withText: true })[0].text).toBe(board);
  expect(Object.keys(readAll(board)[0]).sort()).toEqual([
    "line",
    "notation",
    "origin",
    "puzzle",
    "title",
    "type",
    "warnings",
  ]);
});

it.each(["#", "x", "r"])("refuses an endless line of %j", (symbol) => {
  const piece = symbol.repeat(1_000_000);
  function* chunks() {
    yield `${ONE}\n\n`;
    for (;;) yield piece;
  }
  expect([...sokoban.parse({ chunks }, READ_LIMITS)]).toEqual([
    { type: "refused", message: "line 5 is longer than the limit of 64,000,000 characters" },
  ]);
});
