import type { SolutionCheck } from "../core/kind.ts";
import type { Options } from "../core/options.ts";
import { BOX, GOAL, type Level, WALL } from "./level.ts";
import { expandRunLengths } from "./run-length.ts";

const MAX_MOVES = 50_000_000;
/** Layout, and the mark of a saved game's current position. */
const IGNORED = /[\s*]+/g;

export interface Replay {
  /** The position after the last legal move. */
  position: Level;
  moves: number;
  pushes: number;
  /** Why the replay stopped early. */
  fault: string | null;
}

function placeOf({ width }: Level, square: number): string {
  return `row ${Math.floor(square / width) + 1}, column ${(square % width) + 1}`;
}

function stepOf(letter: string, width: number): number {
  switch (letter) {
    case "l":
    case "L":
      return -1;
    case "r":
    case "R":
      return 1;
    case "u":
    case "U":
      return -width;
    case "d":
    case "D":
      return width;
    default:
      return 0;
  }
}

/** Plays one move, or says why it is illegal. With `marksPushes`, a capital must push and a small letter must not. */
function play(replay: Replay, letter: string, marksPushes: boolean): string | null {
  const { position } = replay;
  const { squares } = position;
  const step = stepOf(letter, position.width);
  if (step === 0) return "is not one of l, u, r and d";
  const next = position.player + step;
  if (squares[next] & WALL) return "walks into a wall";
  const pushes = (squares[next] & BOX) !== 0;
  if (pushes && squares[next + step] & WALL) return "pushes a box into a wall";
  if (pushes && squares[next + step] & BOX) return "pushes a box into another box";
  const isCapital = letter < "a";
  if (marksPushes && pushes !== isCapital) {
    return pushes ? "pushes a box, so it must be a capital" : "is a capital, but pushes no box";
  }
  if (pushes) {
    squares[next] &= ~BOX;
    squares[next + step] |= BOX;
    replay.pushes++;
  }
  position.player = next;
  replay.moves++;
  return null;
}

/** Plays LURD text, which may hold spaces and run lengths, for as long as it is legal. */
export function replayMoves(level: Level, solution: string): Replay {
  const replay: Replay = { position: { ...level, squares: level.squares.slice() }, moves: 0, pushes: 0, fault: null };
  const expansion = expandRunLengths(solution.replace(IGNORED, ""), MAX_MOVES);
  if ("tooLong" in expansion)
    return { ...replay, fault: `the solution is longer than the limit of ${MAX_MOVES} moves` };
  if ("fault" in expansion) return { ...replay, fault: `bad run lengths: ${expansion.fault}` };
  const marksPushes = /[LURD]/.test(expansion.text);
  for (const letter of expansion.text) {
    const cause = play(replay, letter, marksPushes);
    if (cause === null) continue;
    const place = placeOf(level, replay.position.player);
    return { ...replay, fault: `move ${replay.moves + 1} (${JSON.stringify(letter)}, from ${place}) ${cause}` };
  }
  return replay;
}

function faultOfEnd({ position, pushes }: Replay, options: Options): string | null {
  const stray = position.squares.findIndex((flags) => (flags & (BOX | GOAL)) === BOX);
  if (stray >= 0) return `after the last move, the box in ${placeOf(position, stray)} is not on a goal`;
  return options.circular === true && pushes === 0 ? "circular=true demands at least one push" : null;
}

export function checkSolution(level: Level, solution: string, options: Options): SolutionCheck {
  const replay = replayMoves(level, solution);
  const message = replay.fault ?? faultOfEnd(replay, options);
  return { valid: message === null, message, moves: replay.moves, pushes: replay.pushes };
}
