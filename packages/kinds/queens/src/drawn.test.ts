import { expect, it } from "vitest";
import { queens } from "./index.ts";

const check = (text) => queens.check(queens.load("4 0,1"), text, {}, { withPlayed: true });
const ROWS = ["..Q.", "Q...", "...Q", ".Q.."];
const matrix = ROWS.map((row) => [...row].map((cell) => Number(cell === "Q")));
const RULE = "\n+---+---+---+---+\n";

it.each([
  ROWS.join("\n"),
  `Solution 1:\n${ROWS.join("\r\n").replaceAll(".", "- ").replaceAll("Q", "♛ ")}`,
  JSON.stringify(ROWS),
  JSON.stringify(matrix),
  matrix.map((row) => row.join("")).join("\n"),
  ROWS.join("\n").replaceAll(".", "X"),
  ROWS.join("\n").replaceAll("Q", "X"),
  RULE + ROWS.map((row) => `| ${[...row.replaceAll(".", " ")].join(" | ")} |`).join(RULE) + RULE,
])("an answer may be drawn as %j", (text) => {
  expect(check(text)).toMatchObject({ valid: true, played: "1 3 0 2" });
});

it.each([
  [ROWS.toReversed(), "pin"],
  [ROWS.with(3, "...."), "unfinished"],
  [ROWS.with(3, "QQ.."), "syntax"],
  [ROWS.slice(1), "syntax"],
])("the drawing %j is wrong", (rows, reason) => {
  expect(check(rows.join("\n"))).toMatchObject({ valid: false, reason });
});
