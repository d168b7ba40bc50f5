import { Random, textSource } from "@solveyard/solver";
import { reduce } from "@solveyard/solver/study";
import { expect, test } from "vitest";
import { BUILT_IN } from "./index.ts";

function readingsOf(kind, text) {
  return [...kind.parse(textSource(text), { puzzlesLeft: 10, maxPuzzles: 10 })];
}

test.each([
  ["sokoban", "  #######\n###  .  #\n# $ $* .#\n#  # $ .#\n#@  .  ##\n########\n"],
  ["klotski", "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"],
  ["klotski", "########\n#a**b  #\n#a**cc #\n# d e  #\n###--###\n      ..\n      ..\n"],
  ["sat", "p cnf 7 6\n1 2 3 0\n-1 4 0\n0\n2 -5 -6 0\n3 -4 5 0\n6 1 0\n"],
])(
  "whatever shrinking makes of a %s puzzle is read back as itself, and no single edit of its end fails",
  async (name, text) => {
    const kind = BUILT_IN.find(name);
    const [{ puzzle: start }] = readingsOf(kind, text);
    let shrunk = 0;
    for (let seed = 1; seed <= 25; seed++) {
      const random = new Random(seed);
      const verdicts = new Map();
      const fails = async (candidate) => {
        const body = kind.print(candidate);
        expect(readingsOf(kind, body).map(({ puzzle, message }) => message ?? kind.print(puzzle))).toEqual([body]);
        if (!verdicts.has(body)) verdicts.set(body, random.below(6) === 0);
        return verdicts.get(body);
      };
      const end = await reduce(kind.edits.shrinking, start, fails);
      if (end !== start) shrunk++;
      for (const edit of kind.edits.shrinking) {
        const next = edit.parts(end).flatMap((part) => edit.without(end, [part]) ?? []);
        for (const candidate of next) expect(verdicts.get(kind.print(candidate))).toBe(false);
      }
    }
    expect(shrunk).toBeGreaterThan(15);
  },
);
