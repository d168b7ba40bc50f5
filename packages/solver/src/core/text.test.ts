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

const textOf = (bytes, encoding = undefined) => [...linesOf(textSource(bytes, encoding))].join("\n");
const BOARD = "######\n#@$ .#\n######";

test.each(["Über", "Größe", "naïve", "© 1999", "Été à Noël", "Ação", "Ærø", "é", "Müller, Björn"])(
  "a lone %j is read in UTF-8 and in Latin-1, however far down it stands",
  (word) => {
    for (const text of [word, `; ${word}\n${BOARD}`, `${`${BOARD}\n\n`.repeat(10_000)}; ${word}`]) {
      for (const encoding of ["utf8", "latin1"]) expect(textOf(Buffer.from(text, encoding)) === text).toBe(true);
    }
  },
);

test("Windows-1252 has quotes and a euro sign, and its no-break spaces are no Chinese", () => {
  expect(textOf(Buffer.from("\x93Five\x94 \x80", "latin1"))).toBe("“Five” €");
  expect(textOf(Buffer.from("\xa0\xa0####\n#\xa0@\xa0\xa0$.#", "latin1"))).toBe("  ####\n# @  $.#");
});

test("UTF-8 stays so wherever the detector's sample ends", () => {
  for (const start of ["", "é", "éé"]) {
    const text = start + "仓".repeat(10_000);
    expect(textOf(Buffer.from(text)) === text).toBe(true);
  }
});

test("GBK is found, and any encoding can be named", () => {
  const title = Buffer.from("3b20b5dab6feb9d820b2d6bfe2", "hex");
  expect(textOf(title)).toBe("; 第二关 仓库");
  expect(textOf(Buffer.from("d1eaebe0e4", "hex"), "windows-1251")).toBe("Склад");
  expect(textOf(Buffer.from("Склад", "utf16le"), "utf-16le")).toBe("Склад");
});

test.each([
  ["windows-1251", Buffer.from("d1eaebe0e4", "hex"), "Склад"],
  ["ISO-8859-1", Buffer.from("Café", "utf8"), "Café"],
  ["UTF-8", Buffer.from("Café", "latin1"), "Café"],
  ["utf-16", Buffer.from("Café", "utf8"), "Café"],
  ["no-such-thing", Buffer.from("Café", "utf8"), "Café"],
])("XML that declares %s is read rightly", (name, bytes, text) => {
  const declaration = `<?xml version="1.0" encoding="${name}"?>`;
  expect(textOf(Buffer.concat([Buffer.from(declaration), bytes]))).toBe(declaration + text);
});

test("NUL padding vanishes, but a hole in a file does not", () => {
  expect(textOf(Buffer.from(`; é\n${BOARD}${"\0".repeat(100_000)}`))).toBe(`; é\n${BOARD}`);
  expect(linesIn(Buffer.from(`#@${"\0".repeat(512)}$.#`), 3)).toEqual(["#@\ufffd$.#"]);
  expect(textOf(Buffer.from("p cnf 12 1\n1\x002 0"))).toBe("p cnf 12 1\n1\ufffd2 0");
});

test.each([
  "8\n",
  `Склад\n${BOARD}`,
  BOARD,
  `; Склад\n${BOARD}`,
  `; 第二关 😀\n${BOARD}`,
  `${BOARD.repeat(99)}\n; “Five”`,
  "p cnf 1 1\n1 0\n",
])("UTF-16 needs no mark: text %#", (text) => {
  for (const name of ["UTF-16LE", "UTF-16BE"]) expect(textOf(ENCODINGS[name](text))).toBe(text.trimEnd());
});

test("a line past the limit is handed over before its end is read", () => {
  function* endless() {
    yield "short\n";
    for (;;) yield "#".repeat(7);
  }
  const [first, second] = linesOf({ chunks: endless }, 10);
  expect([first, second]).toEqual(["short", "#".repeat(11)]);
  expect([...linesOf({ chunks: () => ["abcd", "ef\ng", "h\nijklm\n"] }, 3)]).toEqual(["abcd", "gh", "ijkl"]);
});
