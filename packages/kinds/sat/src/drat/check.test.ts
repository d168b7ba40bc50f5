import { attempt, proofInMemory, Random } from "@solveyard/solver";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { clausesOf } from "../formula.ts";
import { sat } from "../index.ts";
import { cdclSolver } from "../solvers.ts";
import { formulaOf, pigeonholes, plainClauses, randomClauses, satisfiableByEnumeration } from "../testing/formulas.ts";
import { checkDrat } from "./check.ts";

const bytesOf = (text) => new TextEncoder().encode(text);
const check = (formula, text) => checkDrat(formula, [bytesOf(text)]);
const clauses = (text) => text.split(",").map((clause) => clause.trim().split(" ").map(Number));

function toBinary(text) {
  const bytes = [];
  for (const line of text.trim().split("\n")) {
    bytes.push(line.startsWith("d") ? 0x64 : 0x61);
    for (const literal of line.replace("d ", "").split(" ").map(Number)) {
      let rest = 2 * Math.abs(literal) + (literal < 0 ? 1 : 0);
      for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
      bytes.push(rest);
    }
  }
  return Uint8Array.from(bytes);
}

function proofOf(formula) {
  const proof = proofInMemory();
  expect(attempt(sat, cdclSolver, formula, { options: { proof: true }, proof }).proofChecked).toBe(true);
  return Buffer.concat([...proof.read()]).toString();
}

/** The definition of a valid lemma, with no cleverness. */
function follows(present, lemma) {
  const isRup = (clause) => {
    const truths = new Set(clause.map((literal) => -literal));
    if (clause.some((literal) => truths.has(literal))) return true;
    for (let size = -1; size < truths.size; ) {
      size = truths.size;
      for (const other of present) {
        const open = new Set(other.filter((literal) => !truths.has(-literal)));
        if (open.size === 0) return true;
        if (open.size === 1) truths.add([...open][0]);
      }
    }
    return false;
  };
  const resolvents = present
    .filter((other) => other.includes(-lemma[0]))
    .map((other) => [...lemma, ...other.filter((literal) => literal !== -lemma[0])]);
  return isRup(lemma) || (lemma.length > 0 && resolvents.every(isRup));
}

const CUBE = formulaOf(3, clauses("1 2 3, 1 2 -3, 1 -2 3, 1 -2 -3, -1 2 3, -1 2 -3, -1 -2 3, -1 -2 -3"));
const CUBE_PROOF = "1 2 0\nd 3 2 1 0\n1 0\n2 0\n0\n";
/** Variable 2000000000 is defined as "1 and 2". The first of its clauses are RAT and not RUP. */
const EXTENDED_PROOF =
  "2000000000 -1 -2 0\n-2000000000 1 0\n-2000000000 2 0\n-2000000000 0\nd -1 -2 3 0\nd -1 -2 -3 0\n-1 0\n2 0\n0\n";

describe("the DRAT checker", () => {
  it.each([
    ["RUP steps", CUBE_PROOF],
    ["RAT steps on a variable of its own", EXTENDED_PROOF],
    ["a deletion first, of a clause that is not there", `d 16 24 0\n${CUBE_PROOF}`],
    ["no empty clause after the conflict", "1 2 0\n1 0\n2 0"],
    ["repeated literals and a tautology", "1 -1 0\n1 2 1 0\n1 1 0\n2 0\n0"],
    ["the deletion of a unit", "1 2 0\n1 0\nd 1 0\n2 0\n0"],
  ])("accepts %s, in text and in binary, cut anywhere", (_, text) => {
    for (const bytes of [bytesOf(text), toBinary(text)]) {
      expect(checkDrat(CUBE, [bytes])).toEqual({ valid: true, message: null });
      const singles = Array.from(bytes, (byte) => Uint8Array.of(byte));
      expect(checkDrat(CUBE, singles).valid).toBe(true);
    }
  });

  it("reads comments, a status line, Windows line ends and a byte-order mark", () => {
    expect(check(CUBE, "\ufeffc 1 0 x\r\n\t1\r\n2 0 1 0\r\ns UNSATISFIABLE\r\n\r\n2 0").valid).toBe(true);
  });

  it.each([
    ["", "the proof is empty"],
    ["1 2 0\n", "the proof ends after step 1 with no conflict"],
    ["c\n1 2 0\n0\n", "step 2 (line 3): the empty clause does not follow by unit propagation"],
    ["1 2 0\n1 0\nd -1 -2 3 0\n2 0\n0\n", "step 5 (line 5): the empty clause does not follow by unit propagation"],
    ["9 0\n-9 0\n", "step 2 (line 2): the clause (-9) does not follow by unit propagation (RUP), and is not RAT on -9"],
    ["1 2 0\n1", "line 2: the proof ends inside a step, which has no closing 0"],
    ["1 x 0\n", 'line 1: expected a literal, "d" or a comment, not "x"'],
    ["1 - 2 0\n", 'line 1: a "-" has no variable after it'],
    ["\n4294967297 0\n", "line 2: a variable is past 2147483647"],
    ["a\x02\x04\0a\x02", "step 2 of the binary proof: the proof ends inside it"],
    ["a\x02\x04\0x", 'step 2 of the binary proof: it starts with the byte 120, not with "a" or "d"'],
    ["a\x01\0", "step 1 of the binary proof: 0 is no variable's number"],
    ["a\0", "step 1: the empty clause does not follow by unit propagation"],
  ])("rejects %j", (text, message) => {
    expect(check(CUBE, text)).toEqual({ valid: false, message });
  });

  it("counts a clause whose deletion it passed over among a RAT step's partners", () => {
    expect(check(formulaOf(1, [[1]]), "d 1 0\n-1 0\n0\n").valid).toBe(false);
  });

  it("names the step that was broken in a solver's proof", () => {
    const formula = pigeonholes(7, 6);
    const steps = proofOf(formula).split("\n");
    expect(checkDrat(formula, [toBinary(steps.join("\n"))]).valid).toBe(true);
    const broken = steps.toSpliced(20, 0, "1 0", "7 0").join("\n");
    expect(check(formula, broken).message).toMatch(/^step 2[12] \(line 2[12]\): the clause \([17]\)/);
    expect(check(formula, steps.slice(0, steps.length >> 1).join("\n")).message).toMatch(/with no conflict$/);
  });

  it("rejects a true proof for each satisfiable formula that differs by one clause or one sign", () => {
    const formula = pigeonholes(6, 5);
    const proof = proofOf(formula);
    const all = [...clausesOf(formula)].map((clause) => [...clause]);
    for (const [at, [first, ...rest]] of all.entries()) {
      for (const near of [all.toSpliced(at, 1), all.with(at, [-first, ...rest])].map((one) => formulaOf(30, one))) {
        expect(attempt(sat, cdclSolver, near).status).toBe("solved");
        expect(check(near, proof).message).toMatch(/^step \d+|no conflict$/);
      }
    }
  });

  it("accepts random proofs that the definition accepts, and none for a satisfiable formula", () => {
    const random = new Random(1);
    const seen = { valid: 0, satisfiable: 0 };
    for (let round = 0; round < 1200; round++) {
      const given = plainClauses(random, 6, 22 + random.below(16), () => 3);
      const satisfiable = satisfiableByEnumeration(6, given);
      const present = [...given];
      const steps = [];
      for (const lemma of randomClauses(random, 8, 60, () => 1 + random.below(3))) {
        // Half of the proofs delete nothing, so that the definition and the checker see the same clauses.
        if (round % 2 === 1 && random.below(6) === 0) {
          steps.push(`d ${present.splice(random.below(present.length), 1)[0].join(" ")} 0`);
        } else if (follows(present, lemma) || (satisfiable && random.below(10) === 0)) {
          present.push(lemma);
          steps.push(`${lemma.join(" ")} 0`);
        }
      }
      const { valid } = check(formulaOf(6, given), `${steps.join("\n")}\n0\n`);
      if (satisfiable) expect(valid).toBe(false);
      else if (round % 2 === 0) expect(valid).toBe(follows(present, []));
      seen.valid += +valid;
      seen.satisfiable += +satisfiable;
    }
    expect(Math.min(seen.valid, seen.satisfiable)).toBeGreaterThan(200);
  });

  it("rejects any bytes as a proof for a satisfiable formula, and never throws", () => {
    const formula = formulaOf(3, clauses("1 2, -1 3, -2 -3"));
    const byte = fc.oneof(fc.constantFrom(...bytesOf("ad 0\n-123\0\x02\x03\x05")), fc.nat(255));
    const rejects = fc.property(fc.array(byte, { maxLength: 40 }), (bytes) => {
      expect(checkDrat(formula, [Uint8Array.from(bytes)])).toEqual({ valid: false, message: expect.any(String) });
    });
    fc.assert(rejects, { seed: 1, numRuns: 2000 });
  });
});
