// Sokoban's checker: it replays LURD text move by move, and shares no code with the solvers.
import type { CheckRules, Options, SolutionCheck } from "@solveyard/solver";
import { BOX, GOAL, type Level, WALL } from "./level.ts";
import { type Expansion, expandRunLengths } from "./run-length.ts";

const MAX_MOVES = 50_000_000;
/** Run lengths are written out to so many moves at first, and then to so many times more whenever the replay gets there. */
const FIRST_EXPANSION = 4096;
const EXPANSION_GROWTH = 8;
/** Layout, and the mark of a saved game's current position. */
const IGNORED = /[\s*]+/g;

/** Why a move cannot be played: the word that grades count, and the words that people read. */
const ILLEGAL = {
  noLetter: { reason: "syntax", cause: "is not one of l, u, r and d" },
  intoWall: { reason: "wall", cause: "walks into a wall" },
  boxIntoWall: { reason: "blocked", cause: "pushes a box into a wall" },
  boxIntoBox: { reason: "blocked", cause: "pushes a box into another box" },
  unmarkedPush: { reason: "case", cause: "pushes a box, so it must be a capital" },
  markedStep: { reason: "case", cause: "is a capital, but pushes no box" },
} as const;
type Illegal = (typeof ILLEGAL)[keyof typeof ILLEGAL];

type Fault = Required<Pick<SolutionCheck, "reason" | "message">> & Pick<SolutionCheck, "failedAt">;

interface Replay {
  /** The position after the last legal move. */
  position: Level;
  /** How many boxes are not on a goal there. */
  strays: number;
  moves: number;
  pushes: number;
  /** Takes each move's letter, a capital for a push, if the caller wants them. */
  played: string[] | null;
  /** Why the replay stopped early. */
  fault: Fault | null;
}

export function placeOf({ width }: Level, square: number): string {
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

function isStray(flags: number): boolean {
  return (flags & (BOX | GOAL)) === BOX;
}

/** Plays one move, or says why it is illegal. With `marksPushes`, a capital must push and a small letter must not. */
function play(replay: Replay, letter: string, marksPushes: boolean): Illegal | null {
  const { position } = replay;
  const { squares } = position;
  const step = stepOf(letter, position.width);
  if (step === 0) return ILLEGAL.noLetter;
  const next = position.player + step;
  if (squares[next] & WALL) return ILLEGAL.intoWall;
  const pushes = (squares[next] & BOX) !== 0;
  if (pushes && squares[next + step] & WALL) return ILLEGAL.boxIntoWall;
  if (pushes && squares[next + step] & BOX) return ILLEGAL.boxIntoBox;
  const isCapital = letter < "a";
  if (marksPushes && pushes !== isCapital) return pushes ? ILLEGAL.unmarkedPush : ILLEGAL.markedStep;
  if (pushes) {
    replay.strays -= Number(isStray(squares[next]));
    squares[next] &= ~BOX;
    squares[next + step] |= BOX;
    replay.strays += Number(isStray(squares[next + step]));
    replay.pushes++;
  }
  position.player = next;
  replay.moves++;
  replay.played?.push(pushes ? letter.toUpperCase() : letter.toLowerCase());
  return null;
}

function faultOfMove({ position }: Replay, failedAt: number, letter: string, { reason, cause }: Illegal): Fault {
  const place = placeOf(position, position.player);
  return { reason, failedAt, message: `move ${failedAt} (${JSON.stringify(letter)}, from ${place}) ${cause}` };
}

function expand(solution: string, most?: number): Expansion {
  return expandRunLengths(solution.replace(IGNORED, ""), MAX_MOVES, most);
}

/** An answer with one character for each move, up to the first `most`. It has none if its run lengths are wrong. */
export function lettersOf(solution: string, most?: number): string {
  const expansion = expand(solution, most);
  return "text" in expansion ? expansion.text : "";
}

/** The letters in ever longer pieces, so that an answer such as `49999999l` costs only as much as is played of it. */
function* piecesOf(solution: string, first: string, firstMost: number): Iterable<string> {
  yield first;
  for (let [made, most] = [first.length, firstMost]; made === most; ) {
    most *= EXPANSION_GROWTH;
    const letters = lettersOf(solution, most);
    yield letters.slice(made);
    made = letters.length;
  }
}

/** The replay before its first move, and the letters to play. It has a fault already if the run lengths are wrong. */
function begin(level: Level, solution: string, withPlayed: boolean): [Replay, Iterable<string>] {
  const position = { width: level.width, height: level.height, squares: level.squares.slice(), player: level.player };
  let strays = 0;
  for (const flags of level.squares) if (isStray(flags)) strays++;
  const replay: Replay = { position, strays, moves: 0, pushes: 0, played: withPlayed ? [] : null, fault: null };
  const most = solution.length + FIRST_EXPANSION;
  const expansion = expand(solution, most);
  if ("text" in expansion) return [replay, piecesOf(solution, expansion.text, most)];
  const message =
    "fault" in expansion
      ? `bad run lengths: ${expansion.fault}`
      : `the solution is longer than the limit of ${MAX_MOVES} moves`;
  return [{ ...replay, fault: { reason: "syntax", message } }, []];
}

/** Plays LURD text, which may hold spaces and run lengths, for as long as it is legal. */
export function replayMoves(level: Level, solution: string, withPlayed = false): Replay {
  const [replay, pieces] = begin(level, solution, withPlayed);
  const marksPushes = /[LURD]/.test(solution);
  for (const letters of pieces) {
    for (const letter of letters) {
      const illegal = play(replay, letter, marksPushes);
      if (illegal === null) continue;
      replay.fault = faultOfMove(replay, replay.moves + 1, letter, illegal);
      return replay;
    }
  }
  return replay;
}

function isSolved({ strays, pushes }: Replay, options: Options): boolean {
  return strays === 0 && (pushes > 0 || options.circular !== true);
}

function faultOfEnd(replay: Replay, options: Options): Fault | null {
  if (isSolved(replay, options)) return null;
  const { position, strays } = replay;
  const message =
    strays === 0
      ? "circular=true demands at least one push"
      : `after the last move, the box in ${placeOf(position, position.squares.findIndex(isStray))} is not on a goal`;
  return { reason: "unfinished", message };
}

function judge(replay: Replay, options: Options): SolutionCheck {
  const fault = replay.fault ?? faultOfEnd(replay, options);
  const check: SolutionCheck = { valid: fault === null, message: null, moves: replay.moves, pushes: replay.pushes };
  if (replay.played) check.played = replay.played.join("");
  return Object.assign(check, fault);
}

/** A skipped move counts towards `failedAt`, which points into the answer, but not towards the lengths. */
function checkLeniently(level: Level, solution: string, options: Options): SolutionCheck {
  const [replay, pieces] = begin(level, solution, true);
  let skipped = 0;
  playing: for (const letters of pieces) {
    for (const letter of letters) {
      if (replay.fault || isSolved(replay, options)) break playing;
      const illegal = play(replay, letter, false);
      if (illegal === ILLEGAL.noLetter) replay.fault = faultOfMove(replay, replay.moves + skipped + 1, letter, illegal);
      else if (illegal) skipped++;
    }
  }
  return Object.assign(judge(replay, options), { details: { skipped } });
}

export function checkSolution(level: Level, solution: string, options: Options, rules: CheckRules = {}): SolutionCheck {
  return rules.lenient
    ? checkLeniently(level, solution, options)
    : judge(replayMoves(level, solution, rules.withPlayed), options);
}
