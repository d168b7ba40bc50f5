import { BUILT_IN } from "@solveyard/built-in-kinds";
import { klotskiPositions } from "@solveyard/klotski/view";
import { replayMoves } from "@solveyard/sokoban/check";
import { BOX, loadLevel } from "@solveyard/sokoban/level";
import { attempt, textSource } from "@solveyard/solver";
import { expect, test } from "vitest";
import { viewOf } from "./index.ts";
import { framesOf } from "./klotski-replay.ts";
import { outline } from "./outline.ts";
import { firstLiterals } from "./sat-model.ts";
import { positionAt, timelineOf } from "./sokoban-replay.ts";

function solvedSample(name) {
  const kind = BUILT_IN.find(name);
  const { sample } = viewOf(name);
  const [{ puzzle }] = kind.parse(textSource(sample), { puzzlesLeft: 9, maxPuzzles: 9, maxXmlDepth: 9 });
  return { text: kind.print(puzzle), result: attempt(kind, kind.solvers[0], puzzle) };
}

test.each(BUILT_IN.kinds.map((kind) => kind.name))("the sample of %s can be solved", (name) => {
  expect(solvedSample(name).result.status).toBe("solved");
});

test.each([
  ["rRRR", 4, "rRR"],
  ["r2Rx", 4, "rRR"],
  ["r?R", null, "r"],
  ["r(R", null, ""],
  ["999999999(999999999r)", null, ""],
])("the rejected answer %s, failing at %s, is replayed as far as it is legal", (answer, failedAt, letters) => {
  expect(timelineOf(loadLevel("#######\n#@ $ .#\n#######\n"), answer, failedAt).letters).toBe(letters);
});

test("a Sokoban replay shows the checker's position after every move", () => {
  const { text, result } = solvedSample("sokoban");
  const level = loadLevel(text);
  const timeline = timelineOf(level, result.solution);
  for (let step = 0; step <= result.moves; step++) {
    const { position, pushes } = replayMoves(level, result.solution.slice(0, step));
    const boxes = [...position.squares.keys()].filter((square) => position.squares[square] & BOX);
    const shown = positionAt(timeline, step);
    expect({ ...shown, boxes: shown.boxes.toSorted((a, b) => a - b) }).toEqual({
      player: position.player,
      boxes,
      pushes,
    });
  }
});

test("a Sokoban replay takes the run lengths and small letters that the checker takes", () => {
  const timeline = timelineOf(loadLevel("#######\n#@ $ .#\n#######\n"), "r 2r");
  expect(positionAt(timeline, 3)).toEqual({ player: 11, boxes: [12], pushes: 2 });
});

test("a Klotski replay goes a cell at a time through the checker's positions", () => {
  const { text, result } = solvedSample("klotski");
  const frames = framesOf(text, result.solution);
  expect(frames).toHaveLength(result.steps + 1);
  for (const { steps, offsets } of klotskiPositions(text, result.solution))
    expect(frames[steps].offsets).toEqual(offsets);
});

test("an outline has a loop for each hole, and parts cells that touch at a corner", () => {
  const loops = (cells) =>
    outline(cells, 0, 0)
      .match(/M[^Z]+Z/g)
      .map((loop) => loop.split("Q").length - 1);
  const ring = [0, 1, 2, 3, 5, 6, 7, 8].map((cell) => [cell % 3, Math.floor(cell / 3)]);
  expect(loops(ring)).toEqual([4, 4]);
  expect(loops([ring[0], [1, 1]])).toEqual([4, 4]);
  expect(loops([ring[0], ring[1], ring[3]])).toEqual([6]);
});

test.each(["1 -2 3", "SAT\n1 -2 3 0\n", "s SATISFIABLE v 1 -2 3 0", "c took 5 s\ns SATISFIABLE\nv 1 -2\nv 3 0"])(
  "the variables of %j are its literals alone",
  (answer) => {
    expect(firstLiterals(answer, 5)).toEqual(["1", "-2", "3"]);
    expect(firstLiterals(answer, 2)).toEqual(["1", "-2"]);
  },
);
