import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textSource } from "./text.ts";
import { readXml } from "./xml.ts";

const eventsOf = (text: string, maxDepth = 8) => [...readXml(textSource(text), maxDepth)];
const textOf = (text: string) =>
  eventsOf(text)
    .map((event) => (event.type === "text" ? event.text : ""))
    .join("");

describe("readXml", () => {
  it("gives elements with their lines, and text with its spaces", () => {
    expect(eventsOf('<a>\n<x:b id="1 &amp; 2"> t </x:b></a>')).toEqual([
      { type: "open", name: "a", attributes: {}, line: 1 },
      { type: "text", text: "\n" },
      { type: "open", name: "b", attributes: { id: "1 & 2" }, line: 2 },
      { type: "text", text: " t " },
      { type: "close", name: "b", line: 2 },
      { type: "close", name: "a", line: 2 },
    ]);
  });

  it("expands no entity that a document declares", () => {
    expect(textOf('<!DOCTYPE a [<!ENTITY e "long"><!ENTITY f SYSTEM "f.txt">]><a>&e;&f;</a>')).toBe("&e;&f;");
  });

  it("keeps a bare ampersand", () => {
    expect(textOf("<a>this & that</a>")).toBe("this & that");
  });

  it("refuses nesting past the limit", () => {
    expect(eventsOf("<a><a></a></a>", 2).at(-1)?.type).toBe("close");
    expect(eventsOf("<a>".repeat(100_000), 2).slice(2)).toEqual([
      { type: "refused", message: "line 1: the XML nesting is past the limit of 2 levels" },
    ]);
  });

  it("reports a document that is cut short", () => {
    expect(eventsOf("<a>\n<b>").at(-1)).toMatchObject({ type: "fault", line: 2, last: true });
  });

  it("never throws", () => {
    const piece = fc.constantFrom(
      "<a>",
      "</a>",
      "<b c='",
      "'",
      "&",
      "&#x110000;",
      "&#-1;",
      "<![CDATA[",
      "]]>",
      "<!",
      ">",
    );
    const document = fc.array(fc.oneof(piece, fc.string({ unit: "binary", maxLength: 3 })));
    fc.assert(
      fc.property(document, (pieces) => eventsOf(pieces.join("")).every((event) => event.type.length > 0)),
      { seed: 1, numRuns: 1000 },
    );
  });
});
