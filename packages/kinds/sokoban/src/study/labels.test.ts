import { Budget, NO_LIMITS } from "@solveyard/solver";
import { labelsOf, StateSpace } from "@solveyard/solver/study";
import { describe, expect, test } from "vitest";
import { replayMoves } from "../check.ts";
import { sokoban } from "../index.ts";
import { BOX, GOAL, loadLevel, printLevel, WALL } from "../level.ts";
import { fewestMoves, fewestPushes } from "../testing/plain-search.ts";
import { randomLevel } from "../testing/random-level.ts";

const FEWEST = { moves: fewestMoves, pushes: fewestPushes };

/** The legal moves, by the checker. */
function stepsFrom(level) {
  return [..."lurd"].flatMap((letter) => {
    const { position, played, pushes } = replayMoves(level, letter, true);
    return played.map((text) => ({ text, position, pushes, moves: 1 }));
  });
}

function plainLabels(level, by) {
  const distance = FEWEST[by](level);
  const isBest = (step) => distance > 0 && FEWEST[by](step.position) === distance - step[by];
  return { distance, best: stepsFrom(level).flatMap((step) => (isBest(step) ? step.text : [])) };
}

function withBoxes(level, boxes) {
  return { ...level, squares: level.squares.map((flags, at) => (flags & ~BOX) | (boxes.includes(at) ? BOX : 0)) };
}

describe.each(["pushes", "moves"])("by %s", (by) => {
  test("every label agrees with unpruned search", () => {
    const seen = { spare: 0, needed: 0, lone: 0, group: 0 };
    for (let seed = 1; seed <= 80; seed++) {
      const level = randomLevel(seed, { maxSide: 4, spareGoals: seed % 4 === 0 ? 1 : 0 });
      const labels = labelsOf(sokoban, level, { by, limits: NO_LIMITS });
      const squares = (list) => list.map(([row, column]) => row * level.width + column);
      expect(labels, `seed ${seed}`).toMatchObject({ ...plainLabels(level, by), limit: null, evidence: "checked" });
      if (labels.distance === null) {
        const core = squares(labels.core);
        expect(labels).toMatchObject({ status: "unsolvable", spare: null, difficulty: null });
        expect(core.every((square) => level.squares[square] & BOX)).toBe(true);
        expect(fewestPushes(withBoxes(level, core))).toBeNull();
        for (const at of core.keys()) expect(fewestPushes(withBoxes(level, core.toSpliced(at, 1)))).not.toBeNull();
        seen[core.length > 1 ? "group" : "lone"]++;
        continue;
      }
      const floor = [...level.squares.keys()].filter((at) => level.squares[at] === 0 && at !== level.player);
      const spare = floor.filter(
        (at) => FEWEST[by]({ ...level, squares: level.squares.with(at, WALL) }) === labels.distance,
      );
      expect([squares(labels.spare), labels.core], `seed ${seed}`).toEqual([spare, null]);
      seen.spare += spare.length;
      seen.needed += floor.length - spare.length;
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(1);
  });

  test("the states are just those that can be reached, and their labels agree with unpruned search", () => {
    for (let seed = 1; seed <= 12; seed++) {
      const level = randomLevel(seed, { maxSide: 3 + (seed % 2), maxBoxes: 2 });
      const reached = new Map([[printLevel(level), level]]);
      for (const from of reached.values()) {
        if (from.squares.every((flags) => !(flags & BOX) || flags & GOAL)) continue;
        for (const { position } of stepsFrom(from)) reached.set(printLevel(position), position);
      }
      const space = new StateSpace(sokoban.play, level, by, new Budget());
      Array.from(space.search());
      const states = [...space.states()].map(({ position, ...labels }) => [printLevel(position), labels]);
      expect(states).toEqual([...reached].map(([text, position]) => [text, plainLabels(position, by)]));
    }
  });

  test("under any limit, a label is either right or null", () => {
    let unknown = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const level = randomLevel(seed);
      const whole = labelsOf(sokoban, level, { by, limits: NO_LIMITS });
      for (const states of [1, 10, 100, 1000]) {
        const labels = labelsOf(sokoban, level, { by, limits: { ...NO_LIMITS, states } });
        for (const name of ["distance", "best", "core", "spare", "difficulty"]) {
          if (labels[name] !== null) expect(labels[name]).toEqual(whole[name]);
          if (labels[name] !== null || whole[name] === null) continue;
          expect(labels.limit).toBe("states");
          unknown++;
        }
      }
    }
    expect(unknown).toBeGreaterThan(20);
  });
});

test("a core is made minimal even where the checker names none", () => {
  const level = loadLevel("########\n#  $$ .#\n# $  ..#\n#@     #\n########\n");
  const labels = labelsOf({ ...sokoban, checkUnsolvable: undefined }, level, { by: "pushes", limits: NO_LIMITS });
  expect([labels.evidence, labels.core.join(" ")]).toEqual(["searched", "1,3 1,4"]);
});

test("difficulty depends neither on the measure nor on the limits", () => {
  const level = loadLevel("########\n#   #  #\n#      #\n# $#$$ #\n#   @  #\n# ...  #\n########\n");
  const { difficulty } = labelsOf(sokoban, level, { by: "pushes", limits: NO_LIMITS });
  expect(difficulty).toBeGreaterThan(4);
  expect(labelsOf(sokoban, level, { by: "moves", limits: { ...NO_LIMITS, memoryBytes: 1 } }).difficulty).toBe(
    difficulty,
  );
});
