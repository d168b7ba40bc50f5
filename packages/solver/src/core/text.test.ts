import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf, plainText, textSource } from "./text.ts";

const LINES = ["; Café", "", "  #@$.#", "end"];

function linesIn(text: string, size: number) {
  const pieces = Array.from({ length: text.length / size + 1 }, (_, at) => text.slice(at * size, at * size + size));
  return [...linesOf(plainText(() => pieces))];
}

test("any line end and chunk size give the same lines", () => {
  for (const end of ["\n", "\r\n", "\r", "\r\r\n"]) {
    for (const size of [1, 2, 3, 7, 1000]) expect(linesIn(LINES.join(end), size)).toEqual(LINES);
  }
});

test("no-break spaces are spaces, and marks inside a joined file and Ctrl-Z vanish", () => {
  expect([...linesOf(textSource("#\u00a0#\n\ufeff##\n\u001a"))]).toEqual(["# #", "##"]);
});

test("how any text is cut into chunks makes no difference", () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(10, 13, 0, 0xc3, 0xa9), fc.nat(255)), { maxLength: 60 });
  fc.assert(
    fc.property(bytes, fc.integer({ min: 1, max: 5 }), (content, chunkBytes) => {
      expect(linesIn(String.fromCharCode(...content), chunkBytes)).toEqual(
        linesIn(String.fromCharCode(...content), 1000),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

const textOf = (bytes, encoding = undefined) => [...linesOf(textSource(bytes, encoding))].join("\n");
const BOARD = "######\n#@$ .#\n######";

test("bytes are UTF-8, unless another encoding is named", () => {
  expect(textOf(Buffer.from("Склад"))).toBe("Склад");
  expect(textOf(Buffer.from("d1eaebe0e4", "hex"), "windows-1251")).toBe("Склад");
});

test("NUL padding vanishes, but a hole in a file does not", () => {
  expect(textOf(Buffer.from(`; é\n${BOARD}${"\0".repeat(100_000)}`))).toBe(`; é\n${BOARD}`);
  expect(linesIn(`#@${"\0".repeat(512)}$.#`, 3)).toEqual(["#@\ufffd$.#"]);
  expect(textOf(Buffer.from("p cnf 12 1\n1\x002 0"))).toBe("p cnf 12 1\n1\ufffd2 0");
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
