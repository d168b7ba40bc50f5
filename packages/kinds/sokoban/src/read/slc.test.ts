import { describe, expect, it } from "vitest";
import { levelOf, readAll } from "../testing/reading.ts";

const ROWS = [" ####", "##  #", "#@$.#", "#####"];
const puzzle = levelOf(ROWS.join("\n"));

const level = (id, rows = ROWS) => `<Level Id="${id}">${rows.map((row) => `<L>${row}</L>`).join("")}</Level>`;
/** The first level is on line 2. */
const slc = (...levels) =>
  ["<SokobanLevels><LevelCollection>", ...levels, "</LevelCollection></SokobanLevels>"].join("\n");

describe("SLC", () => {
  it("keeps the spaces of rows, and takes titles as text", () => {
    expect(readAll(slc(level("007"), level("&lt;b&gt; &amp; co")))).toEqual([
      { type: "puzzle", title: "007", line: 2, notation: "slc", warnings: [], puzzle },
      { type: "puzzle", title: "<b> & co", line: 3, notation: "slc", warnings: [], puzzle },
    ]);
  });

  it("reads on after a declaration and a DOCTYPE", () => {
    const head = '<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">';
    expect(readAll(head + slc(level("Café")))).toMatchObject([{ title: "Café", puzzle }]);
  });

  it.each([
    ["no rows", level("bad", []), "line 3: the level has no <L> rows"],
    ["an open wall", level("bad", ["#####", "#@$.", "#####"]), "line 3: the wall is open"],
    ["too many rows", level("bad", Array(500).fill("#####")), "line 3: the board is larger"],
    ["a broken tag", level("bad").replace("</L>", "</M>"), "line 3: malformed XML"],
    ["an unclosed row", level("bad").replace("</L>", ""), "line 3: "],
  ])("loses only the level with %s", (_, bad, message) => {
    expect(readAll(slc(level("a"), bad, level("c")))).toMatchObject([
      { title: "a", puzzle },
      { type: "invalid", title: "bad", line: 3, message: expect.stringContaining(message) },
      { title: "c", puzzle },
    ]);
  });

  it("keeps the whole levels of a file that is cut short", () => {
    const text = slc(level("a"), level("b"));
    expect(readAll(text.slice(0, text.lastIndexOf("<L>")))).toMatchObject([
      { title: "a", puzzle },
      { type: "invalid", title: "b", message: expect.stringContaining("reading stops here") },
    ]);
  });

  it("refuses nesting past the limit", () => {
    expect(readAll(slc("<a>".repeat(100)))).toMatchObject([{ type: "refused" }]);
  });
});
