// Turns a Sokoban solution into the positions that its replay shows.
import { BOX, type Level } from "@solveyard/sokoban/level";
import { expandRunLengths } from "@solveyard/sokoban/run-length";

export const DIRECTIONS: Record<string, [number, number]> = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };

/** A rejected answer may ask for any number of moves in a few characters. */
const MOST_LETTERS = 50_000_000;

/** Legal moves, laid out so that any position is quick to find and each box keeps its identity. */
export interface Timeline {
  letters: string;
  /** The player's square after each number of moves. */
  player: Int32Array;
  /** Each box's first square. */
  boxes: number[];
  /** For each push: the number of moves made with it, the box and where that ends up. */
  pushes: { step: number; box: number; to: number }[];
}

/** A solution's moves, one letter each. Text that cannot be expanded has none. */
export function lettersOf(solution: string): string {
  const expansion = expandRunLengths(solution.replace(/[\s*]+/g, ""), MOST_LETTERS);
  return "text" in expansion ? expansion.text : "";
}

/** Lays out the moves before `failedAt`, or before the first letter that is no move. */
export function timelineOf(level: Level, solution: string, failedAt?: number | null): Timeline {
  const [letters] = /^[lurd]*/i.exec(lettersOf(solution).slice(0, failedAt ? failedAt - 1 : undefined)) ?? [""];
  const boxes = [...level.squares.keys()].filter((square) => level.squares[square] & BOX);
  const boxAt = new Map(boxes.map((square, box) => [square, box]));
  const player = new Int32Array(letters.length + 1).fill(level.player);
  const pushes: Timeline["pushes"] = [];
  for (let step = 1; step <= letters.length; step++) {
    const [dx, dy] = DIRECTIONS[letters[step - 1].toLowerCase()];
    const offset = dy * level.width + dx;
    player[step] = player[step - 1] + offset;
    const box = boxAt.get(player[step]);
    if (box === undefined) continue;
    boxAt.delete(player[step]);
    boxAt.set(player[step] + offset, box);
    pushes.push({ step, box, to: player[step] + offset });
  }
  return { letters, player, boxes, pushes };
}

export function positionAt(timeline: Timeline, step: number): { player: number; boxes: number[]; pushes: number } {
  const boxes = [...timeline.boxes];
  let pushes = 0;
  for (const push of timeline.pushes) {
    if (push.step > step) break;
    boxes[push.box] = push.to;
    pushes++;
  }
  return { player: timeline.player[step], boxes, pushes };
}
