import { attempt, textSource } from "@solveyard/solver";
import { expect, it } from "vitest";
import { guardedKind } from "../../packages/intake/src/guarded-kind.ts";

/** A puzzle is a list of digits, and a solution names the places to swap with the next so that the list is sorted. */
function sorting(changes = {}, solve = (_list, _context) => ({ status: "solved", solution: "0" })) {
  return guardedKind({
    name: "sorting",
    measures: ["swaps"],
    detect: () => 3,
    parse: () => [{ type: "puzzle", line: 1, title: null, warnings: [], puzzle: [2, 1, 3] }],
    print: (list) => list.join(""),
    load: (text) => [...text].map(Number),
    check(list, solution) {
      for (const at of [...solution].map(Number)) [list[at], list[at + 1]] = [list[at + 1], list[at]];
      return { valid: list.join("") === "123", message: "not sorted", swaps: solution.length };
    },
    solvers: [{ name: "own", options: [], solve }],
    ...changes,
  });
}

const tried = (kind) => attempt(kind, kind.solvers[0], [2, 1, 3], {});

it("judges an answer by the puzzle as it was, whatever the solver and the checker do to theirs", () => {
  const sortsInPlace = (list) => list.sort() && { status: "solved", solution: "" };
  expect(tried(sorting({}, sortsInPlace))).toMatchObject({ status: "error", evidence: null });
  const [kind, puzzle] = [sorting(), [2, 1, 3]];
  expect(["0", "0", ""].map((solution) => kind.check(puzzle, solution, {}).valid)).toEqual([true, true, false]);
});

it.each([
  [() => ({ status: "done", solution: "0" }), "status"],
  [() => ({ status: "solved", solution: [0] }), "solution"],
  [() => ({ status: "solved", solution: "0", optimal: true }), "optimal"],
  [async () => ({ status: "solved", solution: "0" }), "promise"],
  [(_list, { keep }) => keep([0]), "solution"],
])("makes an error of the claim of %s", (solve, fault) => {
  expect(tried(sorting({}, solve))).toMatchObject({ status: "error", message: expect.stringContaining(fault) });
});

it.each([
  ["check", () => ({ valid: "false", swaps: 1 })],
  ["check", () => ({ valid: true, swaps: -1 })],
  ["check", () => ({ valid: true, swaps: 0.5 })],
  ["check", () => JSON.parse("{")],
  ["load", (text) => [...text.slice(1)].map(Number)],
  ["print", () => undefined],
  ["parse", () => [{ type: "puzzle", puzzle: [1] }]],
  ["detect", () => true],
])("names a faulty %s: %s", (member, faulty) => {
  const kind = sorting({ [member]: faulty });
  const use = () => [kind.detect(""), ...kind.parse(textSource("")), kind.check([2, 1, 3], "0", {})];
  expect(use).toThrow(`\`${member}\` of the kind sorting failed`);
});
