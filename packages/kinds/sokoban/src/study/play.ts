// Sokoban's moves, one step of the player at a time.
import type { Measure, Move, Play, PositionKeys, Solver } from "@solveyard/solver";
import { auto } from "../auto/index.ts";
import { lettersOf, replayMoves } from "../check.ts";
import { BOX, type Level, WALL } from "../level.ts";
import { optimalMoves, optimalPushes } from "../optimal/index.ts";
import { solveSmall } from "../optimal/small/index.ts";
import { isPlainlyDead } from "./plainly-dead.ts";
import { rewordMoves } from "./reword.ts";

function isSolved({ squares }: Level): boolean {
  return !squares.includes(BOX);
}

/** A step shares its squares with the position before it, since nothing changes a level once it is made. */
function movesFrom({ width, height, squares, player: from }: Level, measure: Measure): Move<Level>[] {
  const moves: Move<Level>[] = [];
  for (const [direction, step] of [-1, -width, 1, width].entries()) {
    const player = from + step;
    if (squares[player] & WALL) continue;
    if (!(squares[player] & BOX)) {
      moves.push({
        text: "lurd"[direction],
        cost: measure === "moves" ? 1 : 0,
        to: { width, height, squares, player },
      });
    } else if (!(squares[player + step] & (WALL | BOX))) {
      const pushed = squares.slice();
      pushed[player] &= ~BOX;
      pushed[player + step] |= BOX;
      moves.push({ text: "LURD"[direction], cost: 1, to: { width, height, squares: pushed, player } });
    }
  }
  return moves;
}

/** A key is the player's square, and then a bit for each floor square that holds a box. */
function keysOf({ width, height, squares }: Level): PositionKeys<Level> {
  const empty = squares.map((flags) => flags & ~BOX);
  const floor = Int32Array.from(squares.keys()).filter((square) => squares[square] !== WALL);
  return {
    words: 1 + Math.ceil(floor.length / 32),
    write(position: Level, key: Int32Array): void {
      key.fill(0);
      key[0] = position.player;
      for (let at = 0; at < floor.length; at++) if (position.squares[floor[at]] & BOX) key[1 + (at >> 5)] |= 1 << at;
    },
    read(key: Int32Array): Level {
      const filled = empty.slice();
      for (let at = 0; at < floor.length; at++) if (key[1 + (at >> 5)] & (1 << at)) filled[floor[at]] |= BOX;
      return { width, height, squares: filled, player: key[0] };
    },
  };
}

/** On a small board the bitboard search ends before `auto` has set up its tables. */
const decider: Solver<Level> = {
  ...auto,
  solve: (level, context) => (isSolved(level) ? null : solveSmall(level, context)) ?? auto.solve(level, context),
};

export const SOKOBAN_PLAY: Play<Level> = {
  separator: "",
  split: (answer, most) => lettersOf(answer, most).split(""),
  reword: rewordMoves,
  after: (level, moves) => replayMoves(level, moves).position,
  moves: movesFrom,
  isSolved,
  isReversible: (move) => move >= "a",
  isPlainlyDead,
  keys: keysOf,
  optimal: { pushes: optimalPushes, moves: optimalMoves },
  decider,
};
