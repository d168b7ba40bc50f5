import { BUILT_IN } from "@solveyard/built-in-kinds";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { WorkAllowance } from "./allowance.ts";
import { checkAnswer } from "./check-answer.ts";
import { rulesFor } from "./rules.ts";

const [sokoban, klotski] = ["sokoban", "klotski"].map((name) => BUILT_IN.find(name));
const ROOM = sokoban.load("########\n#      #\n#@ $  .#\n#      #\n########\n");
const BOARD = klotski.load("....\n....\nAA..\nAA..\n....\n");
const check = (text, asked, kind = sokoban, puzzle = ROOM) => checkAnswer(kind, puzzle, text, rulesFor(kind, asked));

describe("a lenient answer", () => {
  it.each([
    "Up || Right || Down",
    "['up', 'right', 'down']",
    "1. up\n2. right\n3) down",
    "Step 1: move up, then push right and DOWN.",
    "up → right -> down",
    "↑→↓",
    "⇑ ⇒ ⇓",
    "⬆\ufe0f➡\ufe0f⬇\ufe0f",
    "Move 1: up\nMove 2: right\nMove 3: down",
    "#1 up #2 right #3 down",
    "1. up 2. right 3. down",
    "1 up 1 right 1 down",
    "U,R,D",
    "UpRightDown",
    "Not <answer>left</answer> but <ANSWER>\n```\nurd\n```\n</ANSWER>, in <answer> tags",
    "Left is a wall. <answer>u r d",
  ])("may be %j", (text) => {
    expect(check(text, { lenient: true })).toMatchObject({
      reason: "unfinished",
      played: "urd",
      details: { skipped: 0 },
    });
  });

  it.each([
    "up 2, right",
    "up 2",
    "up 2 right",
    "1. up 2\n2. right",
    "up ⬅ down",
    "→ ▲ →",
    "r ⟵ r",
    "→2 ↑",
    "up, sideways",
    "upright citizen",
  ])("is not guessed from %j", (text) => {
    expect(check(text, { lenient: true }).reason).toBe("syntax");
  });

  it.each(["(2, 0): right, down", "1. 2,0:R\n2. 2,1:d", '["2,0:R", "2,1:D"]', "2,0:R,2,1:D"])(
    "of Klotski may be %j",
    (text) => {
      expect(check(text, { lenient: true }, klotski, BOARD).valid).toBe(true);
    },
  );

  it("plays the same as letters, as words and as numbers", () => {
    const moves = fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: 30 });
    const same = (numbers, separator, maxMoves) => {
      const rules = { lenient: true, maxMoves };
      const expected = check(numbers.map((number) => "urdl"[number]).join(""), rules);
      const words = numbers.map((number) => ["Up", "right", "DOWN", "left"][number]);
      expect(check(words.join(separator), rules)).toEqual(expected);
      expect(check(numbers.join(separator), { ...rules, actions: "0=up,1=r,2=d,3=l" })).toEqual(expected);
      expect(expected.moves + expected.details.skipped).toBeLessThanOrEqual(maxMoves);
    };
    const separators = fc.constantFrom("", " ", ", ", "-", " || ", ";\n");
    fc.assert(fc.property(moves, separators, fc.nat(40), same), { seed: 1, numRuns: 300 });
  });
});

it.each([
  ["1 7 1", 2],
  ["1, 10", 2],
  ["1 -1", 2],
  ["one", 1],
])("fails %j at the token that is no action", (text, failedAt) => {
  const message = expect.stringContaining("is none of the actions");
  expect(check(text, { actions: "0=u,1=r" })).toMatchObject({ reason: "syntax", failedAt, message });
});

it.each([
  ["rRRR", {}, { valid: true }],
  ["rRRRu", {}, { reason: "too-long", failedAt: 5, moves: 4 }],
  ["rRRRu", { lenient: true }, { valid: true }],
  ["lrRRR", {}, { reason: "wall", failedAt: 1 }],
  ["lr3R", { lenient: true, analyze: true }, { reason: "too-long", failedAt: 5, details: { remaining: 1 } }],
  ["rRR", {}, { reason: "unfinished" }],
])("limits %s to four moves under %j", (text, asked, expected) => {
  expect(check(text, { maxMoves: 4, ...asked })).toMatchObject(expected);
});

it("counts skipped moves in deadAt", () => {
  expect(check("left, up, right, right, down, up", { lenient: true, analyze: true }).details).toEqual({
    skipped: 1,
    remaining: null,
    deadAt: 5,
  });
});

it("gives hard answers less and less of a request's work, and easy ones still enough", () => {
  const allowance = new WorkAllowance();
  const spendAll = (budget) => {
    expect(() => {
      for (;;) budget.work(10_000);
    }).toThrow();
    return budget.spent;
  };
  const spent = Array.from({ length: 6 }, () => allowance.spend(spendAll));
  expect(spent[5]).toBeLessThan(spent[0] / 20);
  expect(check("r", { analyze: true, allowance }).details.remaining).toBe(3);
});
