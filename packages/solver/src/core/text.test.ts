import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, textSource } from "./decode.ts";
import { linesOf } from "./text.ts";

const LINES = ["; Café", "", "  #@$.#", "end"];

function linesIn(bytes: Uint8Array, chunkBytes: number) {
  function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  return [...linesOf(decodeText(chunks))];
}

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16LE with a mark": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
  "UTF-16BE with a mark": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

test.each(Object.entries(ENCODINGS))("%s gives the same lines with any line end and chunk size", (_name, encode) => {
  for (const end of ["\n", "\r\n", "\r", "\r\r\n"]) {
    for (const chunkBytes of [1, 2, 3, 7, 1000]) expect(linesIn(encode(LINES.join(end)), chunkBytes)).toEqual(LINES);
  }
});

test("no-break spaces are spaces, and marks inside a joined file and Ctrl-Z vanish", () => {
  expect([...linesOf(textSource("#\u00a0#\n\ufeff##\n\u001a"))]).toEqual(["# #", "##"]);
});

test("how any bytes are cut into chunks makes no difference", () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(10, 13, 0, 0xc3, 0xa9), fc.nat(255)), { maxLength: 60 });
  fc.assert(
    fc.property(bytes, fc.integer({ min: 1, max: 5 }), (content, chunkBytes) => {
      expect(linesIn(Uint8Array.from(content), chunkBytes)).toEqual(linesIn(Uint8Array.from(content), 1000));
    }),
    { seed: 1, numRuns: 500 },
  );
});
