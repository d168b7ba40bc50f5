import { queens } from "@solveyard/queens";
import { idXmlOf, jsonOf, pathXmlOf } from "@solveyard/queens/testing/documents";
import { puzzleOf, readAll } from "@solveyard/queens/testing/puzzles";
import { detectKind, textSource } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { BUILT_IN } from "./index.ts";

const FREE = [null, null, null, null];
const STARTED = [2, null, 0, 0];
const JAXB = `<?xml version="1.0"?><nQueens><n>2</n>
<columnList><id>7</id><index>0</index></columnList><columnList><id>8</id><index>1</index></columnList>
<rowList><id>7</id><index>0</index></rowList><rowList><id>8</id><index>1</index></rowList>
<queenList><column>7</column><row>8</row></queenList><queenList><column>8</column></queenList></nQueens>`;

describe("one puzzle has one canonical text, and so one hash", () => {
  it.each([
    ["4", ["4", " 4 # small\r\n", "4..4", "size\n4,,", '"4"', "４", "4.0", "letting n = 4\nletting init = []"]],
    ["4", ["sep=,\nn\n4", "```text\n4\n```"]],
    ["4", [jsonOf(FREE), idXmlOf(FREE), pathXmlOf(FREE)]],
    ["1000000", ["1,000,000", "1_000_000", "1e6", "1.00E+06", '"1,000,000"']],
    ["8 1,3 3,4", ["8 3,4 1,3", "8\t(1, 3)\t(3, 4)", '8,"1,3","3,4"', "8;1,3;3,4;", "8 1,3 3,4 1,3"]],
    ["8 1,3 3,4", ["letting n = 8\nletting init = [[3, 1], [4, 3]]"]],
    ["8 1,3", ["language Essence 1.3\n$ one\nletting init be [[3, 1; int(1..2)]; int(1..1)]\nletting n be 8"]],
    ["4 start 0,2 2,0 3,0", ["4 START 3,0 2,0 0,2", jsonOf(STARTED), idXmlOf(STARTED), pathXmlOf(STARTED)]],
    ["2 start 0,1", [JAXB, '{"queenList":[{"column":{"index":1}},{"column":{"index":0},"row":{"index":1}}]}']],
  ])("%s (%#)", (canonical, texts) => {
    for (const text of texts) {
      expect(detectKind(BUILT_IN.kinds, textSource(text))?.name, text).toBe("queens");
      expect(queens.print(puzzleOf(text)), text).toBe(`${canonical}\n`);
    }
  });
});

describe("a collection", () => {
  it("keeps titles and lines through ranges and a bad line", () => {
    const readings = readAll("# sizes\n4..5\n; Corner\n6 0,0\n\neight\n9 ; Nine\n");
    expect(readings.map(({ type, title, line }) => [type, title, line])).toEqual([
      ["puzzle", "4 queens", 2],
      ["puzzle", "5 queens", 2],
      ["puzzle", "Corner", 4],
      ["invalid", null, 6],
      ["puzzle", "Nine", 7],
    ]);
  });

  it.each([
    "letting n = 4\nletting init = []\nletting n = 2",
    `[${jsonOf(FREE)}, {"n": 2}]`,
    `<all>${idXmlOf(FREE)}${pathXmlOf([0, 1])}</all>`,
  ])("may be in any format: %#", (text) => {
    expect(readAll(text).map(({ puzzle }) => puzzle.size)).toEqual([4, 2]);
  });

  it.each([
    ["8\n1..9999999", 'line 2: "1..9999999" takes the collection past the limit of 1,000 puzzles'],
    [`<NQueens>${"<a>".repeat(20)}`, "line 1: the XML nesting is past the limit of 16 levels"],
  ])("past a limit is refused before any puzzle is made: %#", (text, message) => {
    expect(readAll(text)).toEqual([{ type: "refused", message }]);
  });
});

it.each([
  ["0", "line 1: the size must be a whole number of at least 1"],
  ["10000001", "past the limit of 10,000,000 queens"],
  ["9999999..10000001", "past the limit of 10,000,000 queens"],
  ["\n8 8,1", "line 2: the square 8,1 is off the board"],
  ["8 -1,1", "off the board"],
  ["8 3", '"3" is not a square'],
  ["#DIV/0!", '"#DIV/0!" is not a puzzle'],
  ['{"n": "many"}', "the size is not a number"],
  ["n\nn/a", 'line 2: "n/a" is not a puzzle'],
  ["8.5", "is not a puzzle"],
  ["9..4", "runs backwards"],
  ["4..9 1,1", "a range stands alone"],
  ["8 1,1 start 1,2", "column 1 has a starting row and another queen"],
  ["letting init = [[1, 1]]", "the size is missing"],
  ["letting n = 4\nletting init = [[1, 1],\n[4, 0]]", "line 3: [4, 0] is off the board"],
  ["letting n = 4\nletting init = [[1, 1], [2, 3]", "brackets of init do not match"],
  ["letting n = 4\nletting init = [[1]]", "line 2: each pair in init is a row and a column"],
  ["letting n = 4\nletting diags = [[1, 1]]", "line 2: only n and init are read"],
  ['{"n": 4,\n"queenList": [}', "line 2: malformed JSON"],
  [jsonOf(FREE).replace('"n": 4', '"n": 5'), "n is 5, but 4 queens are listed"],
  [jsonOf([0, 9]), "queen 2 of the list has a row that the file does not list"],
  [jsonOf([0, 1]).replace('"column": 101', '"column": 100'), "queen 2 of the list is the second in column 0"],
  [idXmlOf([0, 9]), "line 13: queen 2 of the list has a row that the file does not list"],
  [idXmlOf(FREE).slice(0, -20), "malformed XML"],
])("a fault is named: %#", (text, message) => {
  expect(readAll(text)).toMatchObject([{ type: "invalid", message: expect.stringContaining(message) }]);
});

it.each(["8", "letting n = 8\nletting init = ["])("an endless line after %j is refused", (start) => {
  const piece = " 1,1".repeat(250_000);
  function* chunks() {
    yield start;
    for (;;) yield piece;
  }
  const readings = [...queens.parse({ chunks }, { puzzlesLeft: 9, maxPuzzles: 9, maxXmlDepth: 9 })];
  expect(readings).toEqual([{ type: "refused", message: expect.stringContaining("limit of 64,000,000 characters") }]);
});
