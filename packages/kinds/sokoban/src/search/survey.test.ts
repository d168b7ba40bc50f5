import { Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { scrambled } from "../auto/testing/samples.ts";
import { BOX, printLevel, WALL } from "../level.ts";
import { fewestPushes } from "../testing/plain-search.ts";
import { Board, FREE, HAS_BOX } from "./board.ts";
import { Distances } from "./distances.ts";
import { Effort } from "./effort.ts";
import { Position } from "./position.ts";
import { Reach } from "./reach.ts";
import { NO_CORRAL, Survey } from "./survey.ts";

const DIRECTIONS = [0, 1, 2, 3];

function setUp(level) {
  const board = new Board(level);
  const budget = new Budget();
  const { dead } = new Distances(board, budget);
  return { board, dead, position: new Position(board), survey: new Survey(board, dead, new Effort(budget)) };
}

function scatter({ board, position, survey }, random, squares = [...Array(board.size).keys()]) {
  const left = [...squares];
  const boxes = Array.from(board.boxes, () => left.splice(random.below(left.length), 1)[0]);
  const free = [...Array(board.size).keys()].filter((square) => !boxes.includes(square));
  position.set(boxes, free[random.below(free.length)]);
  return survey.take(position.key, position.player);
}

function plainMoves({ board: { next }, dead, position: { boxes, occupied, reach } }, pull) {
  return [...boxes]
    .flatMap((box) => DIRECTIONS.map((direction) => box * 4 + direction))
    .filter((move) => !dead[next[move]] && occupied[next[move]] === FREE)
    .filter((move) =>
      pull ? reach.has(next[move]) && reach.has(next[next[move] * 4 + (move & 3)]) : reach.has(next[move ^ 2]),
    );
}

function plainCounts({ board, position: { boxes, occupied, reach } }) {
  const neighbours = (square) => DIRECTIONS.map((direction) => board.next[square * 4 + direction]);
  const isMisplaced = (square) => occupied[square] === HAS_BOX && !board.isGoal[square];
  const closed = [...Array(board.size).keys()].filter((square) => reach.marks[square] === FREE);
  const unfinished = closed.filter((square) => board.isGoal[square] || neighbours(square).some(isMisplaced));
  const region = new Reach(board);
  return {
    corrals: new Set(unfinished.map((square) => region.fill(occupied, square))).size,
    shutOut:
      boxes.filter((box) => isMisplaced(box) && reach.sidesOf(box) === 0).length +
      closed.filter((square) => board.isGoal[square]).length,
  };
}

function within({ next, wall }, start, steps) {
  let squares = new Set([start]);
  for (let step = 0; step < steps; step++) {
    const further = [...squares].flatMap((square) => [...next.subarray(square * 4, square * 4 + 4)]);
    squares = new Set([...squares, ...further.filter((square) => square !== wall)]);
  }
  return squares;
}

// The widths lie on both sides of each change in the number of rows a word, and of the change to dealing single squares.
describe.each([
  [5, 5, 3],
  [7, 13, 9],
  [14, 11, 25],
  [17, 40, 90],
  [22, 9, 30],
  [33, 12, 60],
  [34, 7, 30],
  [64, 9, 70],
  [65, 9, 70],
  [66, 3, 8],
  [128, 40, 700],
  [4, 128, 12],
])("on a board of %i by %i with %i boxes", (width, height, boxes) => {
  it("every answer is that of a plain look at each square", () => {
    for (let seed = 0; seed < 4; seed++) {
      const wallShare = Math.min(width, height) < 5 ? 0 : seed * 0.04;
      const parts = setUp(scrambled(seed, { width, height, boxes, wallShare, steps: 5000 }).level);
      const { board, position, survey } = parts;
      const random = new Random(seed);
      const listed = (count) => [...survey.moves.subarray(0, count)].sort((one, other) => one - other);
      survey.aimAt(board.goals);
      for (let turn = 0; turn < 6; turn++) {
        expect(scatter(parts, random)).toBe(position.key[0]);
        expect({ corrals: survey.countCorrals(), shutOut: survey.countShutOut() }).toEqual(plainCounts(parts));
        const [centre, steps] = [random.below(board.size), 1 + random.below(8)];
        const near = within(board, centre, steps);
        for (const pull of [false, true]) {
          const moves = plainMoves(parts, pull);
          expect(listed(survey.listMoves(pull))).toEqual(moves);
          for (const isFar of [false, true]) {
            const expected = moves.filter((move) => near.has(move >> 2) !== isFar);
            expect(listed(survey.listNear(pull, centre, steps, isFar))).toEqual(expected);
          }
        }
      }
    }
  });
});

/** The same level in a wider frame of wall. */
function widened(level, width) {
  const cellOf = (cell) => Math.floor(cell / level.width) * width + (cell % level.width);
  const squares = new Uint8Array(width * level.height).fill(WALL);
  for (const [cell, flags] of level.squares.entries()) squares[cellOf(cell)] = flags;
  return { width, height: level.height, squares, player: cellOf(level.player) };
}

function fewestFrom({ level, cellOf }, { boxes, player }) {
  const squares = level.squares.map((flags) => flags & ~BOX);
  for (const box of boxes) squares[cellOf[box]] |= BOX;
  return fewestPushes({ ...level, squares, player: cellOf[player] }) ?? Infinity;
}

it.each([
  [7, 0],
  [7, 2],
  [70, 0],
])("forced pushes keep the fewest pushes of unpruned search, at width %i with %i spare goals", (width, spareGoals) => {
  let solvable = 0;
  for (let seed = 0; seed < 40; seed++) {
    const { level } = scrambled(seed, { width: 7, height: 6, boxes: 3, spareGoals, wallShare: 0.2, steps: 300 });
    const parts = setUp(widened(level, width));
    const { board, dead, position, survey } = parts;
    const live = [...Array(board.size).keys()].filter((square) => !dead[square]);
    const random = new Random(seed);
    for (let turn = 0; turn < 20; turn++) {
      scatter(parts, random, live);
      const forced = survey.findForcedPushes();
      if (forced === NO_CORRAL) continue;
      const fewest = fewestFrom(board, position);
      const key = position.key.slice();
      const afterEach = [...survey.moves.subarray(0, forced)].map((push) => {
        position.copy(key, 0);
        position.push(push);
        position.refresh();
        return 1 + fewestFrom(board, position);
      });
      expect(Math.min(...afterEach), printLevel(level)).toBe(fewest);
      if (fewest < Infinity) solvable++;
    }
  }
  expect(solvable).toBeGreaterThan(20);
});
