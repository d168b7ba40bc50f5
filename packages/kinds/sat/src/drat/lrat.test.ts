import fc from "fast-check";
import { expect, it } from "vitest";
import { sat } from "../index.ts";
import { formulaOf, satisfiableByEnumeration } from "../testing/formulas.ts";

const SQUARE = [
  [1, 2],
  [1, -2],
  [-1, 2],
  [-1, -2],
];
const PROOF = "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n";
const check = (proof, clauses = SQUARE) => sat.checkProof(formulaOf(2, clauses), [Buffer.from(proof)]);

function toBinary(text, signsIds) {
  const byteOf = (word) => 2 * Math.abs(word) + Number(word < 0);
  return text
    .trim()
    .split("\n")
    .flatMap((line) => {
      const [id, ...rest] = line.split(" ");
      return rest[0] === "d"
        ? [0x64, ...rest.slice(1).map(byteOf)]
        : [0x61, signsIds ? 2 * id : +id, ...rest.map(byteOf)];
    });
}

it.each([
  ["text", PROOF],
  ["text that starts with a deletion", `c by hand\n4 d 0\n${PROOF}`],
  ["binary", toBinary(PROOF, true)],
  ["binary with unsigned ids", toBinary(PROOF, false)],
  ["RAT steps", "5 9 -1 0 0\n6 -9 1 0 -5 0\n7 1 0 -3 1 2 -4 1 2 -5 1 2 0\n8 0 7 3 4 0"],
  ["DRAT under Glucose's header", "o proof DRUP\n1 0\n0\n"],
])("a proof is accepted as %s", (_, proof) => {
  expect(check(proof)).toEqual({ valid: true, message: null });
});

it.each([
  ["5 1 0 1 3 0\n6 0 5 3 4 0", "clause 5 (line 1): its hints give no conflict"],
  [`4 d 3 0\n${PROOF}`, "hint 3 names no clause"],
  ["5 1 0 1 2 0", "without the empty clause"],
  ["o 1 1 2 0", "FRAT"],
])("%j is rejected", (proof, message) => {
  expect(check(proof)).toEqual({ valid: false, message: expect.stringContaining(message) });
});

it("no proof refutes a formula that has a model", () => {
  const clause = fc.array(fc.constantFrom(1, -1, 2, -2), { minLength: 1, maxLength: 2 });
  const hints = fc.array(fc.constantFrom(1, 2, 3, 4, -1, -2, -3, -4), { maxLength: 4 });
  let refuted = 0;
  const property = fc.property(
    fc.array(clause, { minLength: 4, maxLength: 4 }),
    clause,
    hints,
    (clauses, lemma, given) => {
      const { valid } = check(`5 ${lemma.join(" ")} 0 ${given.join(" ")} 0\n6 0 5 1 2 3 4 1 2 3 4 0`, clauses);
      refuted += Number(valid);
      return !(valid && satisfiableByEnumeration(2, clauses));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(refuted).toBeGreaterThan(100);
});
