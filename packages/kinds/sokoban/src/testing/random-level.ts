// Seeded random levels that are small enough for the unpruned search.
import { Random } from "@solveyard/solver";
import { BOX, GOAL, type Level, loadLevel, printLevel, WALL } from "../level.ts";
import { readBoard } from "../read/build.ts";

export interface LevelShape {
  /** The most floor squares along a side. */
  maxSide?: number;
  maxBoxes?: number;
  spareGoals?: number;
  /** Every box starts on a goal. */
  circular?: boolean;
}

function randomRoom(random: Random, maxSide: number): Level {
  const width = 5 + random.below(maxSide - 2);
  const height = 5 + random.below(maxSide - 2);
  const wallShare = 0.3 * random.fraction();
  const squares = new Uint8Array(width * height).fill(WALL);
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1; column < width - 1; column++) {
      if (random.fraction() >= wallShare) squares[row * width + column] = 0;
    }
  }
  const player = (1 + random.below(height - 2)) * width + 1 + random.below(width - 2);
  squares[player] = 0;
  return loadLevel(printLevel({ width, height, squares, player }));
}

function pick(random: Random, squares: number[], count: number): number[] {
  const left = [...squares];
  return Array.from({ length: count }, () => left.splice(random.below(left.length), 1)[0]);
}

/** Walks backwards from a solved position, so the level stays solvable. */
function pullAtRandom(random: Random, level: Level): void {
  const { squares, width } = level;
  for (let turn = 0; turn < 300; turn++) {
    const step = [-1, 1, -width, width][random.below(4)];
    if (squares[level.player + step] & (WALL | BOX)) continue;
    if (squares[level.player - step] & BOX && random.below(4) > 0) {
      squares[level.player - step] &= ~BOX;
      squares[level.player] |= BOX;
    }
    level.player += step;
  }
}

/** A small valid level, the same for the same seed. About two in three can be solved. */
export function randomLevel(seed: number, shape: LevelShape = {}): Level {
  const { maxSide = 5, maxBoxes = 3, spareGoals = 0, circular = false } = shape;
  const random = new Random(seed);
  for (;;) {
    const level = randomRoom(random, maxSide);
    const floor = [...level.squares.keys()].filter((square) => level.squares[square] !== WALL);
    const boxCount = 1 + random.below(maxBoxes);
    if (floor.length < 2 * boxCount + spareGoals + 3) continue;
    const free = floor.filter((square) => square !== level.player);
    const goals = pick(random, free, boxCount + spareGoals);
    for (const goal of goals) level.squares[goal] |= GOAL;
    for (const goal of goals.slice(0, boxCount)) level.squares[goal] |= BOX;
    if (!circular) {
      pullAtRandom(random, level);
      if (random.below(2) === 0) displaceOneBox(random, level, floor);
      if (!level.squares.includes(BOX)) continue;
    }
    const lines = printLevel(level).trimEnd().split("\n");
    const reading = readBoard(
      lines.map((text, at) => ({ text, line: at + 1 })),
      null,
    );
    if (reading.type === "puzzle") return reading.puzzle;
  }
}

/** Gives near misses, which test deadlock rules better than boxes strewn at random. */
function displaceOneBox(random: Random, { squares, player }: Level, floor: number[]): void {
  const boxes = floor.filter((square) => squares[square] & BOX);
  const empty = floor.filter((square) => !(squares[square] & BOX) && square !== player);
  squares[pick(random, boxes, 1)[0]] &= ~BOX;
  squares[pick(random, empty, 1)[0]] |= BOX;
}

/**
 * A level with a small goal room at the end of a hall that has scattered walls, the same for the same seed. The room has
 * one door or two, and about half of the levels can be solved.
 */
export function goalRoomLevel(seed: number, boxes: number, spareGoals = 0): Level {
  const random = new Random(seed);
  for (;;) {
    const rows = ["##########", "#  #     #", "#  #     #", "#  #     #", "#  #     #", "##########"].map((row) => [
      ...row,
    ]);
    const [room, hall] = [
      [1, 2],
      [4, 5, 6, 7, 8],
    ].map((columns) => columns.flatMap((column) => [1, 2, 3, 4].map((row) => row * 10 + column)));
    const put = (cells: number[], symbol: string): void => {
      for (const cell of cells) rows[Math.floor(cell / 10)][cell % 10] = symbol;
    };
    put(pick(random, [13, 23, 33, 43], 1 + random.below(2)), " ");
    put(pick(random, room, boxes + spareGoals), ".");
    put(pick(random, hall, 2 + random.below(5)), "#");
    const [player, ...starts] = pick(random, [24, 25, 26, 27, 34, 35, 36, 37], boxes + 1);
    put(starts, "$");
    put([player], "@");
    const reading = readBoard(
      rows.map((row, at) => ({ text: row.join(""), line: at + 1 })),
      null,
    );
    if (
      reading.type === "puzzle" &&
      reading.puzzle.squares.filter((flags) => flags & GOAL).length === boxes + spareGoals
    ) {
      return reading.puzzle;
    }
  }
}
