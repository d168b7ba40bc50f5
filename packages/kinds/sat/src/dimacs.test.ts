import { Fit, textSource } from "@solveyard/solver";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDimacs } from "./dimacs.ts";
import { sat } from "./index.ts";
import { formulaOf } from "./testing/formulas.ts";

const CANONICAL = "p cnf 3 2\n1 -2 0\n3 2 -1 0\n";

function read(text: string) {
  const [reading] = parseDimacs(textSource(text));
  return reading?.type === "puzzle" ? { text: sat.print(reading.puzzle), warnings: reading.warnings } : reading;
}

describe("the DIMACS reader", () => {
  it.each([
    ["the canonical text", CANONICAL],
    ["comments anywhere", "c p cnf 9 9\n% note\np cnf 3 2\n1\nc 7 0\n-2 0 c 8 0\n3 2 -1 0\ncomment"],
    ["wrapped clauses", "p  cnf\t3  2 \n 1\n-2 0 3\n\n\t2 -1\n0\n"],
    ["the SATLIB trailer", `${CANONICAL}%\n0\n\n`],
    ["Windows line ends and a byte-order mark", `\ufeff${CANONICAL.replaceAll("\n", "\r\n")}`],
    ["typed signs and capitals", "C note\nP CNF 3 2\n+1 \u22122 0\n3 02 \u20131 0\n"],
  ])("reads %s", (_, text) => {
    expect(read(text)).toEqual({ text: CANONICAL, warnings: [] });
    expect(sat.detect([...textSource(text).chunks()].join(""))).toBe(Fit.certain);
  });

  it.each([
    ["p cnf 3 1\n1 -2 0\n3 2 -1 0\n", "line 1: the header's clause count is 1, but the file has 2"],
    ["p cnf 3 4000000000\n1 -2 0\n3 2 -1 0\n", "line 1: the header's clause count is 4000000000, but the file has 2"],
    ["p cnf 2 2\n1 -2 0\n3 2 -1 0\n", "line 3: variable 3 is past the header's count of 2"],
    ["c\n1 -2 0\n3 2 -1 0\n", 'line 2: the formula has no "p cnf" header'],
    [`${CANONICAL}%\n0\n2 0\n`, 'line 6: ignored, because the "%" on line 4 ends the formula'],
  ])("warns about %j", (text, warning) => {
    expect(read(text)).toEqual({ text: CANONICAL, warnings: [warning] });
  });

  it("warns of a file that is cut anywhere inside its last clause", () => {
    for (const rest of ["3", "3 2", "3 2 -1", "3 2 -1 ", "3 2 -1\n\nc end\n", "3 2 -1\n%\n0\n"]) {
      const { text, warnings } = read(`p cnf 3 2\n1 -2 0\n${rest}`);
      expect(text).toBe(`p cnf 3 2\n1 -2 0\n${rest.split("\n")[0].trim()} 0\n`);
      expect(warnings).toEqual([
        "line 3: the last clause lacks the closing 0 that others have, so the file may be cut short",
      ]);
    }
  });

  it("keeps an empty clause that the header counts", () => {
    expect(read("p cnf 1 2\n1 0\n0\n")).toEqual({ text: "p cnf 1 2\n1 0\n0\n", warnings: [] });
  });

  it.each([
    ["p cnf 2 1\n1 x2 0\n", /^line 2: "x2" is not a literal/],
    ["p cnf 2 1\n1 2.5 0\n", /^line 2: "2.5" is not a literal/],
    ["p cnf 2 1\n1 - 2 0\n", /^line 2: "-" is not a literal/],
    ["p cnf 2 1\n1 -0\n", /^line 2: "-0" is not a literal/],
    ["p wcnf 2 1 9\n9 1 0\n", /^line 1: expected the header/],
    ["p cnf -2 1\n", /^line 1: expected the header/],
    ["p cnf 2000000000 1\n1 0\n", /^line 1: .* the limit is 10000000/],
    ["p cnf 2 1\n4294967297 0\n", /^line 2: .* past the limit/],
    [CANONICAL + CANONICAL, /^line 4: .* a file holds one formula/],
    [`${CANONICAL}%\n0\n${CANONICAL}`, /^line 6: .* a file holds one formula/],
  ])("rejects %j", (text, message) => {
    expect(read(text)).toMatchObject({ type: "invalid", message: expect.stringMatching(message) });
  });

  it.each([
    ["no zeros", "p cnf 3 2\n1 -2\n3 2 -1\n"],
    ["a 0 on the last line alone", "p cnf 3 2\n1 -2\nc note\n3 2 -1 0\n"],
    ["a 0 on a line of its own", "p cnf 3 2\n1 -2 c note\n\n3 2 -1\n0\n"],
  ])("reads a clause a line, with %s, where the header counts the lines", (_, text) => {
    expect(read(text)).toEqual({ text: CANONICAL, warnings: [expect.stringMatching(/^line 2: .* no closing 0/)] });
  });

  it("reads one clause over many lines where the header counts one", () => {
    expect(read("p cnf 3 1\n1\n-2\n3")).toEqual({ text: "p cnf 3 1\n1 -2 3 0\n", warnings: [] });
  });

  it.each([
    ["p cnf 3 2\n1\n-2\n3\n", /^line 2: .* is 1 if only a 0 ends one, and 3 if .* counts 2/],
    ["p cnf 3 9\n1\n-2\n3 0\n", /^line 2: .* counts 9/],
    ["p cnf 3 3\n1 0\n-2\n3\n-1 0\n", /^line 3: .* is 2 if only a 0 ends one, and 4 if/],
    ["1 2\n-1\n-2\n", /^line 1: .* no header counts them/],
    [`${CANONICAL}0\n`, /^line 4: .* a stray one, or the empty clause.* is 3, but the header counts 2/],
    ["p cnf 2 2\n1 0 0\n2 0\n", /^line 2: .* a stray one, or the empty clause/],
    ["1 -2 0\n0\n", /^line 2: .* a stray one, or the empty clause.* no header counts them/],
    ["p cnf 1 2\n1 0\n% note\n-1 0\n", /^line 3: .* a comment or the formula's end.* is 1, but the header counts 2/],
    ["1 0\n% note\n-1 0\n", /^line 2: .* a comment or the formula's end.* no header counts them/],
  ])("names both readings of %j", (text, message) => {
    expect(read(text)).toMatchObject({ type: "invalid", message: expect.stringMatching(message) });
  });

  it.each([
    ["clauses", "0 ", "10000000 clauses"],
    ["literals", "1 ", "20000000 literals"],
  ])("stops reading at the limit on %s", (_, word, limit) => {
    function* endless() {
      for (const line = `${word.repeat(10_000)}\n`; ; ) yield line;
    }
    expect(parseDimacs({ chunks: endless })).toMatchObject([
      { type: "invalid", message: expect.stringContaining(limit) },
    ]);
  });

  it("finds no formula in comments alone", () => {
    expect(parseDimacs(textSource("c nothing\n\n"))).toEqual([]);
  });

  it("detects clauses without a header, and no other list of numbers", () => {
    expect(sat.detect("c note\n1 -2 0\n2 0\n")).toBe(Fit.likely);
    for (const text of ["", "8\n10\n", "8 3,1 4,0\n", "3 1 1 0\n", "-8\n", "#####\n#@$.#\n#####\n"]) {
      expect(sat.detect(text)).toBe(Fit.none);
    }
  });

  it("loads what it prints", () => {
    const literal = fc.integer({ min: -20, max: 20 }).filter((value) => value !== 0);
    const roundTrip = fc.property(fc.array(fc.array(literal)), (clauses) => {
      const formula = formulaOf(20, clauses);
      expect(sat.load(sat.print(formula))).toEqual(formula);
    });
    fc.assert(roundTrip, { seed: 1 });
  });

  it("answers any text with a formula or a message that names a line", () => {
    const word = fc.oneof(fc.constantFrom("p cnf 3 2", "\n", "\n", " ", " ", "0", "-", "1", "c", "%"), fc.string());
    const total = fc.property(fc.array(word, { maxLength: 30 }), (words) => {
      for (const reading of parseDimacs(textSource(words.join("")))) {
        if (reading.type === "puzzle") expect(sat.load(sat.print(reading.puzzle))).toEqual(reading.puzzle);
        else expect(reading.message).toMatch(/^line \d+: /);
      }
    });
    fc.assert(total, { seed: 1, numRuns: 2000 });
  });
});
