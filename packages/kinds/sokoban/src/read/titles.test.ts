import { expect, it } from "vitest";
import { readAll } from "../testing/reading.ts";

const BOARD = "######\n#@$ .#\n######";

// In these files, % stands for a board.
it.each([
  ["no text", "%\n\n%", [null, null]],
  ["a line above", "One\n%\n\nTwo\n%", ["One", "Two"]],
  ["a line and a blank above", "One\n\n%\n\nTwo\n\n%", ["One", "Two"]],
  ["the only text between two boards", "One\n%\nTwo\n%", ["One", "Two"]],
  ["semicolon lines above", "; 0\n%\n\n; 1\n%\n\n", ["0", "1"]],
  ["semicolon lines above, with no blank lines", "; 0\n%\n; 1\n%\n", ["0", "1"]],
  ["semicolon lines below", "%\n; 1\n\n%\n; 2\n", ["1", "2"]],
  ["semicolon lines below a blank", "%\n\n; 1\n\n%\n\n; 2\n", ["1", "2"]],
  ["semicolon lines below, after a file note", "; My levels\n\n%\n; 1\n\n%\n; 2\n", ["1", "2"]],
  ["a number with a nickname", "; 44\n'Tiny'\n\n%", ["44"]],
  ["Title: notes below", "%\nTitle: One\nAuthor: Ada\n\n%\ntitle:Two", ["One", "Two"]],
  ["Title: notes above", "Title: One\n%\n\nTitle: Two\n%", ["One", "Two"]],
  ["a Title: note and a heading", "1\n%\nTitle: One", ["One"]],
  ["a Title: note of the file", "Title: My levels\n\n%\nTitle: One\n\n%\nTitle: Two", ["One", "Two"]],
  ["other notes", "Collection: Mine\n\n%\nAuthor: Ada\n\n%", [null, null]],
  ["a line and its notes above", "One\nAuthor: Ada\n\n%\n\nTwo\nAuthor: Bo\n\n%\n\nThree\n%", ["One", "Two", "Three"]],
  ["a header that has an author", "My levels\nAuthor: Ada\n\n%\n\n%", [null, null]],
  [
    "a remark and its notes below",
    "Mine\nAuthor: Ada\n\n%\n\nEasy\nAuthor: Ada\n\n%\n\nHard\nAuthor: Bo",
    [null, null],
  ],
  ["prose", "These levels are\nfor beginners.\n%", [null]],
  ["hidden comments", ":: hidden\n%\n\n:: hidden\nTwo\n%", [null, "Two"]],
  ["a saved solution", "%\n\nrrddlluuRR\n\n%", [null, null]],
  ["a comment block", "%\nComment:\nTitle: No\nComment-End:\nTitle: One", ["One"]],
  ["a rule of dashes", "%\n----------\nTwo\n%", [null, "Two"]],
  ["titles spelt with board symbols", "Bob\n%\n\nB\n%\n\n12\n%\n\n#4\n%", ["Bob", "B", "12", "#4"]],
  ["titles that start with a wall", "#1 Start\n%\n\n# Two #\n%", ["#1 Start", "# Two #"]],
  ["other scripts", "第二关\n%", ["第二关"]],
])("names the levels of a file with %s", (_, file, titles) => {
  expect(readAll(file.replaceAll("%", () => BOARD))).toMatchObject(titles.map((title) => ({ type: "puzzle", title })));
});

it("reads a title outside ASCII", () => {
  expect(readAll(`Tür\n${BOARD}`)).toMatchObject([{ title: "Tür" }]);
});

it("keeps the title of an invalid level", () => {
  expect(readAll("Leaky\n#####\n#@$.\n#####")).toMatchObject([{ type: "invalid", title: "Leaky" }]);
});
