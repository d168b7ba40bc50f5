// Small solvable Sokoban levels of Boxoban's size: a room carved by a random walk, and boxes pulled off their goals.
import { Random } from "@solveyard/solver";

const SIDE = 10;
const BOXES = 4;
const FLOOR_SQUARES = 32;
const PULLS = 30;
const TURN_CHANCE = 0.35;
const STEPS = [-SIDE, 1, SIDE, -1];
const [WALL, FREE, BOX] = [0, 1, 2];

interface Room {
  squares: Uint8Array;
  goals: number[];
  start: number;
}

function isInner(square: number): boolean {
  const column = square % SIDE;
  return square > SIDE && square < SIDE * (SIDE - 1) && column > 0 && column < SIDE - 1;
}

function pick(items: readonly number[], random: Random): number {
  return items[random.below(items.length)];
}

function carve(random: Random): Room {
  const squares = new Uint8Array(SIDE * SIDE);
  const floor: number[] = [];
  const open = (square: number): void => {
    if (!isInner(square) || squares[square] === FREE) return;
    squares[square] = FREE;
    floor.push(square);
  };
  for (let square = (SIDE * SIDE + SIDE) / 2, step = 1; floor.length < FLOOR_SQUARES; ) {
    if (random.fraction() < TURN_CHANCE) step = pick(STEPS, random);
    if (isInner(square + step)) square += step;
    open(square);
    open(square + pick(STEPS, random));
  }
  const [start, ...goals] = Array.from({ length: BOXES + 1 }, () => floor.splice(random.below(floor.length), 1)[0]);
  return { squares, goals, start };
}

const reached = new Uint8Array(SIDE * SIDE);
const queue = new Uint8Array(SIDE * SIDE);

/** Every pull that the player can walk to, as its square times four plus the side on which the box stands. */
function pullsFrom(player: number, squares: Uint8Array): number[] {
  const pulls: number[] = [];
  reached.fill(0)[player] = 1;
  queue[0] = player;
  for (let at = 0, end = 1; at < end; at++) {
    for (let side = 0; side < STEPS.length; side++) {
      const next = queue[at] + STEPS[side];
      if (squares[next] === BOX && squares[queue[at] - STEPS[side]] === FREE)
        pulls.push(queue[at] * STEPS.length + side);
      if (squares[next] !== FREE || reached[next]) continue;
      reached[next] = 1;
      queue[end++] = next;
    }
  }
  return pulls;
}

function draw({ squares, goals }: Room, boxes: number[], player: number): string {
  const signs = Array.from(squares, (square): string => (square === WALL ? "#" : " "));
  for (const goal of goals) signs[goal] = ".";
  for (const box of boxes) signs[box] = "$";
  signs[player] = goals.includes(player) ? "+" : "@";
  for (let end = SIDE - 1; end < signs.length; end += SIDE) signs[end] += "\n";
  return signs.join("");
}

/** The last position of a series of random pulls that has every box off the goals, if there is one. */
function scramble(room: Room, random: Random): string | null {
  const { squares, goals } = room;
  const boxes = [...goals];
  for (const box of boxes) squares[box] = BOX;
  let last: [boxes: number[], player: number] | undefined;
  for (let pull = 0, player = room.start; pull < PULLS; pull++) {
    const pulls = pullsFrom(player, squares);
    if (pulls.length === 0) break;
    const chosen = pick(pulls, random);
    const [square, step] = [Math.floor(chosen / STEPS.length), STEPS[chosen % STEPS.length]];
    squares[square + step] = FREE;
    squares[square] = BOX;
    boxes[boxes.indexOf(square + step)] = square;
    player = square - step;
    if (goals.every((goal) => squares[goal] !== BOX)) last = [[...boxes], player];
  }
  return last ? draw(room, ...last) : null;
}

/** Distinct titled levels, each followed by a blank line. A shorter series is the start of a longer one. */
export function* generateLevels(count: number): Iterable<string> {
  const random = new Random(1);
  const seen = new Set<string>();
  while (seen.size < count) {
    const level = scramble(carve(random), random);
    if (level !== null && !seen.has(level)) yield `; Level ${seen.add(level).size}\n${level}\n`;
  }
}
