import { Fit } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { printLevel } from "../level.ts";
import { levelOf, readAll } from "../testing/reading.ts";
import { detectLevels } from "./index.ts";

const PLAIN = "######\n#@$ .#\n######\n";
/** Has every kind of square but the player on a goal, and a ragged outline. */
const RICH = " #####\n##   #\n#@$*.#\n#  ###\n####\n";

const room = (width, height) =>
  [`${width}#`, `#@$.${width - 5}-#`, ...Array(height - 3).fill(`#${width - 2}-#`), `${width}#`].join("\n");

describe("notations", () => {
  it.each([
    ["dashes", "-#####\n##---#\n#@$*.#\n#--###\n####--"],
    ["underscores", "_#####\n##___#\n#@$*.#\n#__###\n####"],
    ["letters", " #####\n##   #\n#pbB.#\n#  ###\n####"],
    ["W for walls", " WWWWW\nWW   W\nWpbB.W\nW  WWW\nWWWW"],
    ["m and o", " #####\n##   #\n#m$*o#\n#  ###\n####"],
    ["run lengths", "-5#\n2#3-#\n#@$*.#\n#2-3#\n4#"],
    ["one line", "-5#|2#3-#|#@$*.#|#2-3#|4#"],
    ["bars at line ends", "-5#|2#3-#|\n#@$*.#|\n#2-3#|4#|"],
    ["nested groups", "-2(2(#))#|2(#)3-#|#@$*.#|#2-3#|2(##)"],
    ["plain and encoded rows", " #####\n2#3-#\n#@$*.#\n#2-3#|####"],
    ["indentation", RICH.replace(/^/gm, "    ")],
    ["indentation by tabs", RICH.replace(/^/gm, "\t")],
    ["trailing spaces and tabs", RICH.replace(/$/gm, " \t ")],
    ["mail quotes", RICH.replace(/^/gm, "> > ")],
    ["no-break spaces", RICH.replaceAll(" ", "\u00a0")],
    ["CRLF", RICH.replaceAll("\n", "\r\n")],
    ["CR", RICH.replaceAll("\n", "\r")],
    ["a byte-order mark", Buffer.from(`\ufeff${RICH}`)],
    ["decoration", "*#####*\n##   ##\n#@$*.#.#\n#  #####\n####**"],
    ["thick walls", "########\n###   ##\n##@$*.##\n##  ####\n########\n########"],
    ["an empty row inside the board", `${RICH}-\n#*#*#`],
    ["a framed header", `##########\n# Levels #\n##########\n\n**********\n\n${RICH}`],
    ["a saved solution", `${RICH}\nSolution\n2(ru)r*\nDl[uu]{d}\n`],
    ["a board in a comment block", `${RICH}Comment:\n${PLAIN}Comment-End:\n`],
    ["a board in hidden comments", `${PLAIN.replace(/^#/gm, ":: #")}${RICH}`],
  ])("reads %s", (_, content) => {
    expect(printLevel(levelOf(content))).toBe(RICH);
  });

  it.each(["+", "P", "M"])("reads %s as the player on a goal", (symbol) => {
    expect(printLevel(levelOf(`#####\n#${symbol}$ #\n#####`))).toBe("#####\n#+$ #\n#####\n");
  });

  it("reads a level from each encoded line", () => {
    const readings = readAll("6#|#@$-.#|6#\n13#|#@$8-.#|13#");
    expect(readings).toMatchObject([{ puzzle: { width: 6 } }, { line: 2, puzzle: { width: 13 } }]);
  });

  it("reads on after a Comment: note that opens no block", () => {
    expect(readAll(`${PLAIN}Comment: easy\n\n${RICH}`)).toMatchObject([{ line: 1 }, { line: 6 }]);
  });

  it.each(["", "Dear reader,\nno level here.", "#####\n#   #\n#####", "-----\n*****\n....."])(
    "finds no level in %j",
    (text) => expect(readAll(text)).toEqual([]),
  );
});

describe("invalid levels", () => {
  // Each board starts on line 5.
  it.each([
    ["######\n# $ .#\n######", "line 5: the level has no player"],
    ["#######\n#@$ .@#\n#######", "line 6: there is a second player in row 2, column 6"],
    ["######\n#@  .#\n######", "line 5: the level has no box"],
    ["#######\n#@$ $.#\n#######", "line 5: the level has 2 boxes but 1 goal"],
    ["#######\n#@$ #.#\n#######", "line 5: the level has 1 box but 0 goals within the player's reach"],
    ["#####\n#@$.\n#####", "line 6: the wall is open: the player can walk off the board from row 2, column 4"],
    ["## ##\n#@$.#\n#####", "line 5: the wall is open: the player can walk off the board from row 1, column 3"],
    ["#####\n#@$.*\n#####", "line 6: the wall is open: the player can walk off the board from row 2, column 5"],
    ["#####\n#@$.#", "line 6: the wall is open: the player can walk off the board from row 2, column 2"],
    ["#######\n#@$.#$#\n#######", "line 6: the box in row 2, column 6 is walled off, outside the player's reach"],
    ["######\n#@$\t.#\n######", "line 6: a tab in a board row has no known width; use spaces or - instead"],
    [
      "######\n#@$x.#\n######",
      'line 6: "x" in row 2, column 4 is not a board symbol; --symbols names a file\'s own symbols',
    ],
    ["6#|#@$0-.#|6#", "line 5: bad run lengths: a count is zero"],
    ["6#|#@$2(-.#|6#", 'line 5: bad run lengths: a "(" is never closed'],
    ["6#|#@$-).#|6#", 'line 5: bad run lengths: a ")" closes no group'],
    ["6#|#@$-.#|6#6", "line 5: bad run lengths: a count has nothing to repeat"],
  ])("reports %j and reads its neighbours", (board, message) => {
    expect(readAll(`${PLAIN}\n${board}\n\n${RICH}`)).toMatchObject([
      { type: "puzzle", line: 1 },
      { type: "invalid", line: 5, message },
      { type: "puzzle", puzzle: levelOf(RICH) },
    ]);
  });
});

describe("the size limit", () => {
  it("admits 128×128", () => {
    expect(levelOf(room(128, 128))).toMatchObject({ width: 128, height: 128 });
  });

  // Expanded first, the encoded ones would pass the longest string that the engine can hold.
  it.each([
    ["a column too many", room(129, 3)],
    ["a row too many", room(6, 129)],
    ["far too many rows", room(6, 5000)],
    ["a plain row that is too long", `${"#".repeat(200_000)}\n#@$.#\n#####`],
    ["a huge count", "99999999999#|#@$.#|5#"],
    ["a count past any number", `${"9".repeat(400)}#|#@$.#|5#`],
    ["counts that multiply", "999(999(999(999(#))))|#@$.#|5#"],
    ["a repeated row", "5#|#@$.#|9999(9999(9999(#3-#|)))5#"],
  ])("refuses %s, and reads on", (_, board) => {
    expect(readAll(`${board}\n\n${PLAIN}`)).toMatchObject([
      { type: "invalid", line: 1, message: expect.stringMatching(/^line \d+: .* limit of 128×128/) },
      { type: "puzzle" },
    ]);
  });
});

it.each([
  [PLAIN, []],
  ["#######\n#@$ ..#\n#######", [expect.stringContaining("1 spare goal;")]],
  ["######\n#@ * #\n######", [expect.stringContaining("--option circular=true")]],
  ["########\n#@$ .#.#\n########", []],
])("gives the warnings of %j", (board, warnings) => {
  expect(readAll(board)).toMatchObject([{ warnings }]);
});

it.each([
  ["a valid level", RICH, Fit.certain],
  ["SLC", '<?xml version="1.0"?>\n<SokobanLevels>', Fit.certain],
  ["a faulty level", "#####\n#@$.\n#####", Fit.likely],
  ["a sliding-block board", "######\n#b**m#\n#b**m#\n# .. #\n##--##", Fit.none],
  ["a formula", "p cnf 2 1\n1 -2 0", Fit.none],
  ["a list of sizes", "8\n4..100", Fit.none],
])("judges the fit of %s", (_, text, fit) => {
  expect(detectLevels(text)).toBe(fit);
});
