// Draws levels by lot: a room is dug by a random walk, and boxes are pulled away from its goals, as Racanière and others
// (2017) did for Boxoban. A variation moves one thing, or opens or walls up one square.
import type { Options, PuzzleGenerator, Random } from "@solveyard/solver";
import { BOX, GOAL, type Level, printFrame, WALL } from "../level.ts";
import { emptyFloor, levelOfRows, squaresWhere } from "./edits.ts";

/** The share of the squares inside the outer wall that a new room has as floor lies between these. */
const LEAST_FLOOR = 0.4;
const MOST_FLOOR = 0.7;
const TURN_CHANCE = 0.35;
/** The chance that the digger also opens a square beside its way. */
const WIDENING_CHANCE = 0.4;
const PULL_RUNS_PER_BOX = 4;
const LONGEST_PULL_RUN = 4;
const MOST_DRAWS = 8;
/** Where the optimum must be less than this for each box, some boxes may start on goals. */
const LEAST_LENGTH_PER_BOX = 2;
/** Besides a square for each box and each goal, the player needs one to stand on. */
const PLAYER_SQUARES = 1;

function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)];
}

function stepsOf({ width }: Level): number[] {
  return [-1, -width, 1, width];
}

function isInside({ width, height }: Level, square: number): boolean {
  return square > width && square < width * (height - 1) && (square + 1) % width > 1;
}

/** Digs until the room has its floor and touches the outer wall on all four sides. */
function dig(random: Random, width: number, height: number, leastFloor: number): Level {
  const player = (1 + random.below(height - 2)) * width + 1 + random.below(width - 2);
  const room: Level = { width, height, squares: new Uint8Array(width * height).fill(WALL), player };
  const share = LEAST_FLOOR + (MOST_FLOOR - LEAST_FLOOR) * random.fraction();
  const wanted = Math.max(leastFloor, share * (width - 2) * (height - 2));
  const steps = stepsOf(room);
  const untouched = new Set(steps);
  let floor = 0;
  function open(square: number): void {
    if (!isInside(room, square) || room.squares[square] !== WALL) return;
    room.squares[square] = 0;
    floor++;
    for (const step of untouched) if (!isInside(room, square + step)) untouched.delete(step);
  }
  for (let step = pick(random, steps); ; ) {
    open(room.player);
    if (random.fraction() < WIDENING_CHANCE) open(room.player + pick(random, steps));
    if (floor >= wanted && untouched.size === 0) return room;
    if (random.fraction() < TURN_CHANCE) step = pick(random, floor < wanted ? steps : [...untouched]);
    if (isInside(room, room.player + step)) room.player += step;
  }
}

function walkable(level: Level): number[] {
  const reached = [level.player];
  const closed = level.squares.slice();
  closed[level.player] = WALL;
  const steps = stepsOf(level);
  for (const square of reached) {
    for (const step of steps) {
      if (closed[square + step] & (WALL | BOX)) continue;
      closed[square + step] = WALL;
      reached.push(square + step);
    }
  }
  return reached;
}

function boxesOnGoals(level: Level): number {
  return squaresWhere(level, (flags) => flags === (BOX | GOAL)).length;
}

interface Pull {
  from: number;
  step: number;
}

function isFree({ squares }: Level, square: number): boolean {
  return !(squares[square] & (WALL | BOX));
}

function pullsIn(level: Level): Pull[] {
  const pulls: Pull[] = [];
  const steps = stepsOf(level);
  for (const from of walkable(level)) {
    for (const step of steps)
      if (level.squares[from - step] & BOX && isFree(level, from + step)) pulls.push({ from, step });
  }
  return pulls;
}

/** Walks to a box and pulls it a few squares, which keeps the level solvable. A box that is on a goal goes first. */
function pullOnce(random: Random, level: Level, pulls = pullsIn(level)): void {
  if (pulls.length === 0) return;
  const { squares } = level;
  const offGoals = pulls.filter(({ from, step }) => squares[from - step] & GOAL);
  const { from, step } = pick(random, offGoals.length > 0 ? offGoals : pulls);
  level.player = from;
  for (let left = 1 + random.below(LONGEST_PULL_RUN); left > 0 && isFree(level, level.player + step); left--) {
    squares[level.player - step] &= ~BOX;
    squares[level.player] |= BOX;
    level.player += step;
  }
}

function walkOff(random: Random, level: Level): void {
  level.player = pick(random, walkable(level));
}

function copyOf(level: Level): Level {
  return { ...level, squares: level.squares.slice() };
}

/** Puts goals in an empty room, and pulls a box away from each. A run of pulls that would shut the player in is passed over. */
function furnish(random: Random, room: Level, boxes: number): Level | null {
  let level = copyOf(room);
  const canBeLeft = (goal: number): boolean =>
    stepsOf(room).some((step) => isFree(room, goal + step) && isFree(room, goal + 2 * step));
  const places = emptyFloor(room).filter(canBeLeft);
  if (places.length < boxes) return null;
  for (let box = 0; box < boxes; box++) level.squares[places.splice(random.below(places.length), 1)[0]] = BOX | GOAL;
  for (let [run, pulls] = [0, pullsIn(level)]; run < PULL_RUNS_PER_BOX * boxes; run++) {
    const pulled = copyOf(level);
    pullOnce(random, pulled, pulls);
    const further = pullsIn(pulled);
    if (further.length > 0 || boxesOnGoals(pulled) < Math.min(boxesOnGoals(level), 1))
      [level, pulls] = [pulled, further];
  }
  walkOff(random, level);
  return level;
}

/** A box that starts on its goal adds little to a level, so one is left there only if several draws do no better. */
function propose(random: Random, options: Options): Level | null {
  const boxes = Number(options.boxes);
  let level: Level | null = null;
  for (let draw = 0; draw < MOST_DRAWS && (level === null || boxesOnGoals(level) > 0); draw++) {
    const room = dig(random, Number(options.width), Number(options.height), 2 * boxes + PLAYER_SQUARES);
    level = furnish(random, room, boxes) ?? level;
  }
  return level;
}

function moveOne(flag: number): (random: Random, level: Level) => void {
  return (random, level) => {
    const places = emptyFloor(level);
    if (places.length === 0) return;
    const holders = squaresWhere(level, (flags) => flags & flag);
    level.squares[pick(random, holders)] &= ~flag;
    level.squares[pick(random, places)] |= flag;
  };
}

function wallUp(random: Random, level: Level): void {
  const places = emptyFloor(level);
  if (places.length > 0) level.squares[pick(random, places)] = WALL;
}

function openUp(random: Random, level: Level): void {
  const touchesFloor = (square: number): boolean =>
    stepsOf(level).some((step) => level.squares[square + step] !== WALL);
  const walls = squaresWhere(level, (flags, at) => flags === WALL && isInside(level, at) && touchesFloor(at));
  if (walls.length > 0) level.squares[pick(random, walls)] = 0;
}

/** Moves a free goal under a box that has none. */
function settleOne(random: Random, level: Level): void {
  const [goals, boxes] = [GOAL, BOX].map((flag) => squaresWhere(level, (flags) => flags === flag));
  if (boxes.length < 2) return;
  level.squares[pick(random, goals)] = 0;
  level.squares[pick(random, boxes)] |= GOAL;
}

const VARIATIONS = [pullOnce, walkOff, moveOne(BOX), moveOne(GOAL), wallUp, openUp];

function vary(level: Level, random: Random, most: number): Level | null {
  const varied = copyOf(level);
  const isCrowded = squaresWhere(level, (flags) => flags === BOX).length * LEAST_LENGTH_PER_BOX > most;
  const variation = pick(random, isCrowded ? [...VARIATIONS, settleOne] : VARIATIONS);
  variation(random, varied);
  if (variation === pullOnce && boxesOnGoals(varied) > boxesOnGoals(level)) return null;
  if (variation !== wallUp) return varied;
  // A wall may cut off a part of the room, and with it a box, a goal or a whole side.
  const left = levelOfRows(printFrame(varied));
  if (left === null || left.squares.length < level.squares.length) return null;
  const countGoals = (one: Level): number => squaresWhere(one, (flags) => flags & GOAL).length;
  return countGoals(left) === countGoals(level) ? left : null;
}

function checkOptions({ width, height, boxes }: Options): string | null {
  const most = Math.floor(((Number(width) - 2) * (Number(height) - 2) - PLAYER_SQUARES) / 2);
  return Number(boxes) > most ? `a level of ${width}×${height} has room for at most ${most} boxes` : null;
}

export const SOKOBAN_GENERATOR: PuzzleGenerator<Level> = {
  options: [
    { name: "width", type: "integer", default: 10, min: 5, max: 32, description: "Columns, walls included" },
    { name: "height", type: "integer", default: 10, min: 5, max: 32, description: "Rows, walls included" },
    { name: "boxes", type: "integer", default: 4, min: 1, max: 32, description: "Boxes, and as many goals" },
  ],
  checkOptions,
  propose,
  vary,
  write: (level) => `${printFrame(level).join("\n")}\n`,
};
