// Small solvable Sokoban levels of Boxoban's size: a room carved by a random walk, and boxes pulled off their goals.
import { Random } from "@solveyard/solver";

const SIDE = 10;
const BOXES = 4;
const FLOOR_SQUARES = 32;
const PULLS = 30;
const TURN_CHANCE = 0.35;
const STEPS = [-SIDE, 1, SIDE, -1];

function isInner(square: number): boolean {
  const [row, column] = [Math.floor(square / SIDE), square % SIDE];
  return row > 0 && row < SIDE - 1 && column > 0 && column < SIDE - 1;
}

function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[random.below(items.length)];
}

function carve(random: Random): Set<number> {
  const floor = new Set<number>();
  let [square, step] = [(SIDE * SIDE + SIDE) / 2, 1];
  while (floor.size < FLOOR_SQUARES) {
    if (random.fraction() < TURN_CHANCE) step = pick(STEPS, random);
    if (isInner(square + step)) square += step;
    for (const carved of [square, square + pick(STEPS, random)]) if (isInner(carved)) floor.add(carved);
  }
  return floor;
}

/** Every square that the player can walk to and pull a box onto, with the step from there to the box. */
function pullsFrom(player: number, floor: Set<number>, boxes: number[]): [square: number, step: number][] {
  const isFree = (square: number): boolean => floor.has(square) && !boxes.includes(square);
  const pulls: [number, number][] = [];
  const reached = new Set([player]);
  for (const square of reached) {
    for (const step of STEPS) {
      if (isFree(square + step)) reached.add(square + step);
      else if (boxes.includes(square + step) && isFree(square - step)) pulls.push([square, step]);
    }
  }
  return pulls;
}

function draw(floor: Set<number>, goals: number[], boxes: number[], player: number): string {
  let text = "";
  for (let square = 0; square < SIDE * SIDE; square++) {
    const signs = boxes.includes(square) ? "$*" : square === player ? "@+" : floor.has(square) ? " ." : "#";
    text += signs[goals.includes(square) ? 1 : 0] + (square % SIDE === SIDE - 1 ? "\n" : "");
  }
  return text;
}

/** Null unless every box ends up off the goals. */
function tryLevel(random: Random): string | null {
  const floor = carve(random);
  const squares = [...floor];
  const [start, ...goals] = Array.from({ length: BOXES + 1 }, () => squares.splice(random.below(squares.length), 1)[0]);
  const boxes = [...goals];
  let [player, level] = [start, null as string | null];
  for (let pull = 0; pull < PULLS; pull++) {
    const pulls = pullsFrom(player, floor, boxes);
    if (pulls.length === 0) break;
    const [square, step] = pick(pulls, random);
    boxes[boxes.indexOf(square + step)] = square;
    player = square - step;
    if (level === null || pull % BOXES === 0) {
      if (!boxes.some((box) => goals.includes(box))) level = draw(floor, goals, boxes, player);
    }
  }
  return level;
}

/** Distinct titled levels, each followed by a blank line. A shorter series is the start of a longer one. */
export function* generateLevels(count: number, seed = 1): Iterable<string> {
  const random = new Random(seed);
  const seen = new Set<string>();
  while (seen.size < count) {
    const level = tryLevel(random);
    if (level !== null && !seen.has(level)) yield `; Level ${seen.add(level).size}\n${level}\n`;
  }
}
