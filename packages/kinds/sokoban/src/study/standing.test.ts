import { EffortBudget, Random } from "@solveyard/solver";
import { standingOf } from "@solveyard/solver/study";
import { expect, test } from "vitest";
import { checkSolution, replayMoves } from "../check.ts";
import { sokoban } from "../index.ts";
import { loadLevel } from "../level.ts";
import { fewestMoves, fewestPushes } from "../testing/plain-search.ts";
import { randomLevel } from "../testing/random-level.ts";

const LEVEL = loadLevel("######\n#@ $.#\n#    #\n######\n");

test.each([
  ["d", 3, null],
  ["drrruL", 6, null],
  ["drrruLL", null, 7],
  ["d3ruLLd", null, 7],
  ["drrrull", null, 7],
  ["rR", 0, null],
  ["rRRl", 0, null],
  ["rx", 1, null],
])("%s leaves %s moves, and is dead at %s", (answer, remaining, deadAt) => {
  expect(standingOf(sokoban, LEVEL, { answer, by: "moves" })).toEqual({ remaining, deadAt });
});

test("random play has the standing that unpruned search gives it, with skipped moves counted", () => {
  const seen = { alive: 0, lost: 0, bornDead: 0 };
  for (let seed = 1; seed <= 150; seed++) {
    const level = randomLevel(seed, { spareGoals: seed % 5 === 0 ? 1 : 0 });
    const random = new Random(seed);
    const answer = Array.from({ length: 25 }, () => "lurd"[random.below(4)]).join("");
    const playedBy = (count) => checkSolution(level, answer.slice(0, count), {}, { lenient: true }).played;
    const after = (count) => replayMoves(level, playedBy(count)).position;
    const [by, fewest] = seed % 2 ? ["moves", fewestMoves] : ["pushes", fewestPushes];
    const remaining = fewest(after(25));
    let deadAt = 0;
    if (remaining === null) while (fewest(after(deadAt)) !== null) deadAt++;
    const standing = standingOf(sokoban, level, { answer, played: playedBy(25), by });
    expect(standing, `seed ${seed}`).toEqual({ remaining, deadAt: deadAt || null });
    seen[remaining !== null ? "alive" : deadAt ? "lost" : "bornDead"]++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(15);
});

test("the move that lost the level is found behind many skipped ones", () => {
  const answer = "9999ldrrruLL49000000l";
  const { played } = checkSolution(LEVEL, "9999ldrrruLL", {}, { lenient: true });
  expect(standingOf(sokoban, LEVEL, { answer, played, by: "moves" })).toEqual({ remaining: null, deadAt: 10_006 });
});

test("what a spent budget leaves open is null", () => {
  for (const answer of ["d", "drrruLL"]) {
    const standing = standingOf(sokoban, LEVEL, { answer, by: "moves", budget: new EffortBudget(0) });
    expect(standing).toEqual({ remaining: null, deadAt: null });
  }
});

test("a circular level is not solved before its first push", () => {
  const level = loadLevel("#######\n#     #\n# @*  #\n#     #\n#######\n");
  const remaining = (answer) =>
    standingOf(sokoban, level, { answer, by: "pushes", options: { circular: true } }).remaining;
  expect(["", "l", "R", "RurrdL"].map(remaining)).toEqual([2, 2, 1, 0]);
});
