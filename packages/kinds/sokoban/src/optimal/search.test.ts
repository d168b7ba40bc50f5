import { Budget, Random } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { checkSolution } from "../check.ts";
import { BOX, GOAL, type Level, loadLevel, printLevel, WALL } from "../level.ts";
import { Board } from "../search/board.ts";
import { Effort, finish } from "../search/effort.ts";
import { toLurd } from "../search/lurd.ts";
import { fewestMoves, fewestPushes } from "../testing/plain-search.ts";
import { randomLevel } from "../testing/random-level.ts";
import { BoxStates } from "./bound/box-states.ts";
import { ShortestSearch } from "./search.ts";
import { symmetriesOf } from "./symmetry.ts";

const SYMMETRIC_SAMPLE = 15;
const RANDOM_SAMPLE = 150;
const SIDE = 7;
const LAST = SIDE - 1;

type Motion = (row: number, column: number) => [number, number];
const MIRROR: Motion = (row, column) => [row, LAST - column];
const DIAGONAL: Motion = (row, column) => [column, row];
const HALF_TURN: Motion = (row, column) => [LAST - row, LAST - column];
const QUARTER_TURN: Motion = (row, column) => [column, LAST - row];

/** A level that these motions keep, but for its player. Its boxes are not all on goals. */
function symmetricLevel(seed: number, motions: Motion[]): Level {
  const random = new Random(seed);
  for (;;) {
    const inside = (at: number) => at > 0 && at < LAST;
    const squares = new Uint8Array(SIDE * SIDE).map((_, at) =>
      inside(at % SIDE) && inside((at / SIDE) | 0) ? 0 : WALL,
    );
    for (const flag of [WALL, WALL, BOX, GOAL, ...(random.below(2) ? [BOX, GOAL] : [])]) {
      const margin = flag === BOX ? 2 : 1;
      const coordinate = () => margin + random.below(SIDE - 2 * margin);
      const orbit = new Set([coordinate() * SIDE + coordinate()]);
      for (const square of orbit) {
        if (squares[square] !== WALL) squares[square] |= flag;
        for (const [row, column] of motions.map((motion) => motion((square / SIDE) | 0, square % SIDE))) {
          orbit.add(row * SIDE + column);
        }
      }
    }
    const player = random.below(squares.length);
    if (squares[player] & (WALL | BOX)) continue;
    const level = loadLevel(printLevel({ width: SIDE, height: SIDE, squares, player }));
    const board = new Board(level);
    const fits = board.boxes.length <= Math.min(board.goals.length, 4) && level.squares.includes(BOX);
    if (fits && board.size <= 22 && symmetriesOf(board, new BoxStates(board)).length > 1) return level;
  }
}

describe.each([
  ["pushes", fewestPushes],
  ["moves", fewestMoves],
] as const)("A* for the fewest %s", (measure, fewest) => {
  function expectAgreement(count: number, levels: (seed: number) => Level, circular = false): void {
    let solved = 0;
    for (let seed = 0; seed < count; seed++) {
      const level = levels(seed);
      const board = new Board(level);
      const optimum = fewest(level, circular);
      // Levels this small are over before the first table, unless it is brought forward.
      for (const eagerness of [1, 30, 1000]) {
        const search = new ShortestSearch(board, measure, new Effort(new Budget()), eagerness);
        search.start();
        finish(search);
        const pushes = search.solution();
        const verdict = pushes && checkSolution(level, toLurd(board, pushes), { circular });
        expect(verdict && [verdict.message, verdict[measure]], printLevel(level)).toEqual(optimum && [null, optimum]);
      }
      if (optimum !== null) solved++;
    }
    expect(solved).toBeGreaterThan(0);
  }

  it.each([
    ["a mirror", [MIRROR]],
    ["a diagonal", [DIAGONAL]],
    ["a half turn", [HALF_TURN]],
    ["a quarter turn", [QUARTER_TURN]],
    ["all eight symmetries", [MIRROR, DIAGONAL]],
  ])("agrees with unpruned search on levels with %s", (_, motions) => {
    expectAgreement(SYMMETRIC_SAMPLE, (seed) => symmetricLevel(seed, motions));
  });

  it.each([
    { maxSide: 4, maxBoxes: 6 },
    { maxSide: 4, maxBoxes: 5, spareGoals: 1 },
    { maxSide: 4, maxBoxes: 5, circular: true },
  ])("agrees with unpruned search as it learns dead groups: %o", (shape) => {
    expectAgreement(RANDOM_SAMPLE, (seed) => randomLevel(seed, shape), shape.circular);
  });
});
