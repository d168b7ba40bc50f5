import { klotski } from "@solveyard/klotski";
import { boardOf, CLASSIC, readAll } from "@solveyard/klotski/testing/boards";
import { detectKind, textSource } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { BUILT_IN } from "./index.ts";

const WALLED = "#####\n#*a.#\n#   #\n#####\n";
const kindOf = (text) => detectKind(BUILT_IN.kinds, textSource(text))?.name ?? null;

describe("one layout has one canonical text, and so one hash", () => {
  it.each([
    ["other labels", "xzzy\nxzzy\nqwwe\nqrte\nu00i"],
    ["a label used for pieces that do not touch", "VAAV\nVAAV\nWHHW\nWabW\nb..a"],
    ["Chinese names", "张曹曹马\n张曹曹马\n黄关关赵\n黄甲乙赵\n丙..丁"],
    ["full-width letters", "ＢＡＡＣ\nＢＡＡＣ\nＤＥＥＦ\nＤＧＨＦ\nＩ．．Ｊ"],
    ["spaces", "  B A A C\n  B A A C\n  D E E F\n  D G H F\n  I . . J  "],
    ["commas, with blank cells", "B,A,A,C\r\nB,A,A,C\r\nD,E,E,F\r\nD,G,H,F\r\nI,,,J\r\n,,,\r\n"],
    ["semicolons and quotes", '"B";"A";"A";"C"\n"B";"A";"A";"C"\nD;E;E;F\nD;G;H;F\nI;;;J'],
    ["tabs", "B\tA\tA\tC\nB\tA\tA\tC\nD\tE\tE\tF\nD\tG\tH\tF\nI\t\t\tJ"],
    ["a nested list", "[[2, 1, 1, 3],\n [2, 1, 1, 3],\n [4, 5, 5, 6],\n [4, 7, 8, 6],\n [9, 0, 0, 10]]"],
    ["a list on one line", "board = [[2,1,1,3],[2,1,1,3],[4,5,5,6],[4,7,8,6],[9,0,0,10]]"],
    ["a program's spellings", "[[2.0,1.0,1.0,3],[2,1.,1,3],[4,5,5,6],[4,7,8,6],[9,0.0,null,10]]"],
    ["a Markdown fence", `\`\`\`text\n${CLASSIC}\`\`\``],
    ["one line", "BAAC BAAC DEEF DGHF I..J"],
    ["types", "3113\n3113\n3223\n3443\n4004"],
    ["types with 2 for every domino", "2 1 1 2\n2 1 1 2\n3 2 2 3\n3 4 4 3\n4 0 0 4"],
    ["types as numpy saves them", "3.00e+00 1.00e+00 1.00e+00 3.00e+00\n3 1 1 3\n3 2 2 3\n3 4 4 3\n4 0.00e+00 0 4"],
    ["comments above", "# Saved: today\n# By: me\n3E+00,1,1,3\n3,1,1,3\n3,2,2,3\n3,4,4,3\n4,0,0,4"],
    ["a code", "1A9BF0C00"],
    ["a short code in lower case", "1a9bf0c"],
  ])("with %s", (_, text) => {
    expect(kindOf(text)).toBe("klotski");
    expect(klotski.print(boardOf(text))).toBe(CLASSIC);
  });

  it("with a walled board's labels, indentation and padding changed", () => {
    expect(klotski.print(boardOf("; Title\n   #####  \n   #*Z.#\n   #   # \n   #####"))).toBe(WALLED);
  });

  it("with a comment above a walled board", () => {
    expect(klotski.print(boardOf(`# A corner.\n${WALLED}`))).toBe(WALLED);
  });

  it("but its mirror image has another", () => {
    expect(klotski.print(boardOf("#####\n#.a*#\n#   #\n#####"))).not.toBe(WALLED);
  });
});

describe("a collection", () => {
  it("keeps titles and lines through mixed notations and a bad board", () => {
    const text = `; First\n${CLASSIC}\n; Short\nBAAC\nBAA\nDEEF\nDGHF\nI..J\n\n1A9BF0C00 Coded\n4FEA134\n; Last\n${WALLED}`;
    expect(readAll(text).map(({ type, title, line }) => [type, title, line])).toEqual([
      ["puzzle", "First", 2],
      ["invalid", "Short", 9],
      ["puzzle", "Coded", 15],
      ["puzzle", null, 16],
      ["puzzle", "Last", 18],
    ]);
  });

  it("passes over prose, and takes a title that lacks its semicolon", () => {
    const readings = readAll(`These are my favourite layouts.\n\n横刀立马\n${CLASSIC}`);
    expect(readings).toMatchObject([{ type: "puzzle", title: "横刀立马", line: 4 }]);
  });

  it("passes over a header of comments", () => {
    expect(readAll(`# My layouts.\n# All are hard.\n\n${CLASSIC}`)).toMatchObject([{ type: "puzzle", line: 4 }]);
  });

  it("reports a board's facts", () => {
    expect(klotski.facts(boardOf(CLASSIC))).toMatchObject({
      width: 4,
      height: 5,
      pieces: 10,
      shapes: 4,
      emptyCells: 2,
    });
  });
});

it.each([
  ["arrows", "^11^\nv11v\n^<>^\nv22v\n2..2"],
  ["arrows with a capital V", "^AA^\nVAAV\n^<>^\nVooV\no..o"],
  ["a v that is a label", "vAAC\nvAAC\nDEEF\nDGHF\nI..J"],
  ["one label for the singles", "2113\n2113\n4556\n4776\n7007"],
  ["one name for the soldiers", "张曹曹马\n张曹曹马\n黄关关赵\n黄兵兵赵\n兵..兵"],
  ["@ for empty", "BAAC\nBAAC\nDEEF\nDGHF\nI@@J"],
  ["-1 for empty", "2 1 1 3\n2 1 1 3\n4 5 5 6\n4 7 8 6\n9 -1 -1 10"],
  ["types, and dots for empty", "3113\n3113\n3223\n3443\n4..4"],
])("the classic layout is read with %s", (_, text) => {
  expect(readAll(text).map((reading) => klotski.print(reading.puzzle))).toEqual(["BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"]);
});

it.each(["3113\n3113\n3223\n3443\n4004", "#####\n#*a #\n#-###\n .\n#####"])(
  "a rule separates boards like %j",
  (board) => {
    const [{ puzzle }] = readAll(board);
    const text = `-----\n${board}\n-----\n${board}\n=====\n${board}\n\n## Last\n\n~~~\n${board}\n~~~`;
    expect(readAll(text)).toMatchObject([{ puzzle }, { puzzle }, { puzzle }, { puzzle, title: "Last" }]);
  },
);

it.each(["A classic layout", "2024 collection", "Added by me"])("the note %j is no layout code", (note) => {
  expect(readAll(`${note}\n\n1A9BF0C00 Classic`)).toMatchObject([{ title: "Classic" }]);
});

it("an endless line is refused", () => {
  const piece = "a".repeat(1_000_000);
  function* chunks() {
    for (;;) yield piece;
  }
  expect([...klotski.parse({ chunks })]).toEqual([
    { type: "refused", message: expect.stringContaining("line 1 is longer") },
  ]);
});

it("a stored board loads even if it is full, as an earlier release took it", () => {
  expect(klotski.load("BAAC\nBAAC\nDEEF\nDGHF\nIJJK\n").pieces).toHaveLength(11);
});

describe("faults", () => {
  it.each([
    ["BAAC\nBAAC\nDEEF\nDGH\nI..J", "line 4: a row of a 4×5 board has 4 cells, not 3"],
    ["BAAC\nBAAC\nDEEF\nDGHF", "line 1: a 4×5 board has 5 rows, not 4"],
    ["BCDE\nBCDE\nFGGH\nFIJH\nK..L", "no 2×2 piece"],
    ["AABB\nAABB\nDEEF\nDGHF\nI..J", "2 2×2 pieces"],
    ["3113\n3113\n3243\n3443\n4004", "marked 2 must pair up"],
    ["3113\n3113\n3333\n3443\n4004", "marked 3 must pair up"],
    ["3113\n3143\n3223\n3443\n4004", "marked 1 must form"],
    ["3113\n3113\n3223\n3443\n4O04", '"O" is no piece type'],
    ["BAAC\nBAAC\nDEEF\nDGHF\nIxxJ", "no cell is empty"],
    ["BAAC\nBAAC\nD--F\nDGHF\nI@@J", "no cell is empty"],
    ["3113\n3113\n3223\n3443\n4444", "no cell is empty"],
    ["1FFFFFFFF", "no cell is empty"],
    ["VAAV\nVAAV\nVHHV\nVSSV\nS..S", "4 touching cells labelled V at 0,0 may be one piece or several"],
    ["0112\n0112\n3445\n3675\n8..9", '0 may be an empty cell, or a piece with "." for empty'],
    ["0 1 1 2\n0 1 1 2\n3 4 4 5\n3 6 7 5\n8 -1 -1 9", 'or a piece with "-1" for empty'],
    ["^11^\nv11v\n^<>^\n2v2v\n2..2", "each ^ must stand over a v"],
    ["^11^\nv11v\n^><^\nv22v\n2..2", "each < must stand before a >"],
    ["3A9BF0C00", "over the edge"],
    ["140000000", "overlaps"],
    ["1A9BF0C0F", "more pieces than fit"],
    ["1A9BF0C000", "at most 9 digits"],
    ["1A9BG0C00", "only the hex digits"],
    ["#####\n#ba.#\n#####", "no target piece"],
    ["#####\n#*a #\n#####", "no goal cell"],
    ["#####\n#**.#\n#  .#\n#####", "does not fit on the goal"],
    ["#####\n#*\t.#\n#####", "line 2: a tab has no known width"],
    [`###\n#*.${"#".repeat(254)}`, "line 2: the board is past the limit of 256 columns"],
    [`#*.#\n${"####\n".repeat(5000)}`, "past the limit of 256 rows"],
  ])("are named: %#", (text, message) => {
    expect(readAll(text)).toMatchObject([{ type: "invalid", message: expect.stringContaining(message) }]);
  });

  it.each([
    ["BAAC\nBAAC\nDDDD\nEFGH\nI..J", "4 touching cells labelled D are one piece"],
    ["BAAC\nBAAC\nDEEF\nDGHF\nI__J", '"_" is read as empty'],
    ["2113\n2113\n0440\n0000\n0O00", '"O" is no piece type'],
    ["######\n#a*a.#\n######", "share a label (a)"],
  ])("that may be meant get a warning: %j", (text, warning) => {
    expect(readAll(text)).toHaveLength(1);
    expect(readAll(text)[0].warnings).toContainEqual(expect.stringContaining(warning));
  });
});

it.each([
  [WALLED, "klotski"],
  ["#####\n#@$.#\n#####", "sokoban"],
  ["######\n#@$.*#\n######", "sokoban"],
  ["XXXXXX\nX*@ .X\nX    X\nXXXXXX", null],
  ["XXXXXX\nX*a .X\nX    X\nXXXXXX", null],
  ["#######\n#a * .#\n#     #\n#  * .#\n#######", null],
  ['"#######",\n"#@$ .*#",\n"#######",', "sokoban"],
  ["**a\n**b\n..\n..", "klotski"],
  ["1024\n2000\n3000\n4000", "queens"],
  ["1024\n2000\n3000\n4000\n5000", "queens"],
  ["3,1,1,3\n3,1,1,3\n3,2,2,3\n\n3,4,4,3\n4,0,0,4", "klotski"],
  ["p cnf 2 1\n1 2 0", "sat"],
  ["Nothing to see here.\nJust some notes, on two lines.", null],
])("%j is detected as %s", (text, kind) => {
  expect(kindOf(text)).toBe(kind);
});
