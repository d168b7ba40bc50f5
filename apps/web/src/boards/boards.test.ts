import { attempt, findKind, KINDS, textSource } from "@solveyard/solver";
import { klotskiPositions } from "@solveyard/solver/klotski/view.ts";
import { replayMoves } from "@solveyard/solver/sokoban/check.ts";
import { BOX, loadLevel } from "@solveyard/solver/sokoban/level.ts";
import { expect, test } from "vitest";
import { kindLabel, measuresOf, SAMPLES } from "./index.ts";
import { framesOf } from "./klotski-replay.ts";
import { outline } from "./outline.ts";
import { positionAt, timelineOf } from "./sokoban-replay.ts";

function solvedSample(name) {
  const kind = findKind(name);
  const [, sample] = SAMPLES.find(([label]) => label === kind.label);
  const [{ puzzle }] = kind.parse(textSource(sample), { puzzlesLeft: 9, maxPuzzles: 9, maxXmlDepth: 9 });
  return { text: kind.print(puzzle), result: attempt(kind, kind.solvers[0], puzzle) };
}

test.each(KINDS.map((kind) => [kind.name, kind]))("the view of %s agrees with the kind", (name, kind) => {
  const { result } = solvedSample(name);
  expect(kindLabel(name)).toBe(kind.label);
  expect(result.status).toBe("solved");
  expect(measuresOf(name).toSorted()).toEqual(["moves", "pushes", "steps"].filter((key) => result[key] !== null));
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
