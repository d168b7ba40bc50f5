// Seeded levels for the tests of `auto`.
import { Random } from "@solveyard/solver";
import { BOX, GOAL, type Level, loadLevel, WALL } from "../../level.ts";
import { type LevelShape, randomLevel } from "../../testing/random-level.ts";

const SHAPES: [string, LevelShape][] = [
  ["plain", { maxSide: 6 }],
  ["crowded", { maxSide: 4, maxBoxes: 6 }],
  ["spare-goal", { spareGoals: 2 }],
  ["circular", { circular: true }],
  ["circular spare-goal", { circular: true, spareGoals: 1 }],
];
const FIRST_SEED = 1000;

/** Levels that are small enough for unpruned search. */
export const SAMPLES = SHAPES.map(([name, shape]) => ({
  name,
  circular: shape.circular ?? false,
  hasSpareGoals: shape.spareGoals !== undefined,
  levels: Array.from({ length: 40 }, (_, at) => randomLevel(FIRST_SEED + at, shape)),
}));

export interface Scramble {
  width: number;
  height: number;
  boxes: number;
  spareGoals?: number;
  wallShare: number;
  steps: number;
}

/** A level of any size with a solution, made by walking backwards from the solved position and pulling at random. */
export function scrambled(seed: number, shape: Scramble): { level: Level; solution: string } {
  const { width, height, boxes, spareGoals = 0, wallShare, steps } = shape;
  const random = new Random(seed);
  for (;;) {
    const symbolAt = (row: number, column: number): string => {
      if (row === height >> 1 && column === width >> 1) return "@";
      return row % (height - 1) === 0 || column % (width - 1) === 0 || random.fraction() < wallShare ? "#" : " ";
    };
    const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => symbolAt(y, x)));
    const level = loadLevel(rows.map((row) => row.join("")).join("\n"));
    const { squares } = level;
    const free = [...squares.keys()].filter((square) => squares[square] !== WALL && square !== level.player);
    if (free.length < 2 * boxes + spareGoals) continue;
    for (let goal = 0; goal < boxes + spareGoals; goal++) {
      squares[free.splice(random.below(free.length), 1)[0]] = goal < boxes ? GOAL | BOX : GOAL;
    }
    const undone: string[] = [];
    for (let turn = 0; turn < steps; turn++) {
      const direction = random.below(4);
      const step = [-1, -width, 1, width][direction];
      if (squares[level.player + step] & (WALL | BOX)) continue;
      const pulls = (squares[level.player - step] & BOX) !== 0 && random.below(4) > 0;
      if (pulls) {
        squares[level.player - step] &= ~BOX;
        squares[level.player] |= BOX;
      }
      level.player += step;
      undone.push((pulls ? "RDLU" : "rdlu")[direction]);
    }
    if (squares.includes(BOX)) return { level, solution: undone.reverse().join("") };
  }
}

/** Twelve boxes and a goal room, in the style of the classic levels. */
export const WAREHOUSE = loadLevel(
  [
    "###################",
    "#....#     #      #",
    "#....# $ $ # $ $  #",
    "#....        $ #$ #",
    "#    # $ # # $    #",
    "## ### $ $ #  $ $ #",
    "## ###     #  @   #",
    "##      ###########",
    "###################",
  ].join("\n"),
);

/** Two rooms that no box can leave. The lower box of the left one ends in the way to the other, so it must wait. */
export const TWO_ROOMS = loadLevel(
  [
    "##############",
    "#     ###    #",
    "# $ . ### $. #",
    "#@ $ .### .$ #",
    "##### ###    #",
    "#####     ####",
    "##############",
  ].join("\n"),
);

/** Boxes and goals in turn, as on a chessboard, with a narrow way round them. No test spends enough effort to solve it. */
export const CHEQUERS = loadLevel(
  [
    "#".repeat(20),
    "#@".padEnd(19).concat("#"),
    ...Array.from({ length: 14 }, (_, row) => `# ${(row % 2 ? "$." : ".$").repeat(8)} #`),
    "#".padEnd(19).concat("#"),
    "#".repeat(20),
  ].join("\n"),
);
