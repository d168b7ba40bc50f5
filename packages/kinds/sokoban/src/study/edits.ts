// The ways to make a level smaller. Each result goes through the reader, which refuses an invalid one and crops the rest.
import type { Edit, Edits, Square } from "@solveyard/solver";
import { BOX, GOAL, type Level, printFrame, WALL } from "../level.ts";
import { readBoard } from "../read/build.ts";

export function levelOfRows(rows: readonly string[]): Level | null {
  const lines = rows.map((text, at) => ({ text, line: at + 1, plain: true }));
  const reading = readBoard(lines, null, true);
  return reading.type === "puzzle" ? reading.puzzle : null;
}

export function squaresWhere({ squares }: Level, holds: (flags: number, square: number) => unknown): number[] {
  const found: number[] = [];
  for (let square = 0; square < squares.length; square++) if (holds(squares[square], square)) found.push(square);
  return found;
}

export function emptyFloor(level: Level): number[] {
  return squaresWhere(level, (flags, square) => flags === 0 && square !== level.player);
}

function changed(level: Level, change: (squares: Uint8Array) => void): Level | null {
  const squares = level.squares.slice();
  change(squares);
  return levelOfRows(printFrame({ ...level, squares }));
}

function squareOf({ width }: Level, square: number): Square {
  return [Math.floor(square / width), square % width];
}

function dropping(flag: number): Edit<Level> {
  return {
    parts: (level) => squaresWhere(level, (flags) => flags & flag),
    without: (level, parts) =>
      changed(level, (squares) => {
        for (const square of parts) squares[square] &= ~flag;
      }),
  };
}

const [BOXES, GOALS] = [dropping(BOX), dropping(GOAL)];

const FLOOR: Edit<Level> = {
  parts: emptyFloor,
  without: (level, parts) =>
    changed(level, (squares) => {
      for (const square of parts) squares[square] = WALL;
    }),
};

/** Drops boxes with goals. A part is a box's square and a goal's, and `pairings` says with how many goals each box is tried. */
function pairs(pairings: (goalCount: number) => number): Edit<Level> {
  return {
    parts(level: Level): number[] {
      const [boxes, goals] = [BOXES.parts(level), GOALS.parts(level)];
      return Array.from({ length: pairings(goals.length) }, (_, turn) =>
        boxes.map((box, at) => box * level.squares.length + goals[(at + turn) % goals.length]),
      ).flat();
    },
    without: (level, parts) =>
      changed(level, (squares) => {
        for (const pair of parts) {
          squares[Math.floor(pair / squares.length)] &= ~BOX;
          squares[pair % squares.length] &= ~GOAL;
        }
      }),
  };
}

/** Takes out whole rows, or whole columns, so that what lies on their two sides moves together. */
function lines(axis: "row" | "column"): Edit<Level> {
  return {
    parts: ({ width, height }) => Array.from({ length: (axis === "row" ? height : width) - 2 }, (_, at) => at + 1),
    without(level: Level, parts: readonly number[]): Level | null {
      const isKept = (_: string, at: number): boolean => !parts.includes(at);
      const rows = printFrame(level);
      return levelOfRows(axis === "row" ? rows.filter(isKept) : rows.map((row) => [...row].filter(isKept).join("")));
    },
  };
}

/** Many programs refuse a level with spare goals, which would pass for their fault. So shrinking never adds to those. */
function addingNoSpareGoal({ parts, without }: Edit<Level>): Edit<Level> {
  const spareGoals = (level: Level): number => GOALS.parts(level).length - BOXES.parts(level).length;
  return {
    parts,
    without(level: Level, dropped: readonly number[]): Level | null {
      const smaller = without(level, dropped);
      return smaller && spareGoals(smaller) <= spareGoals(level) ? smaller : null;
    },
  };
}

const SHRINKING = [pairs(() => 1), lines("row"), lines("column"), FLOOR, GOALS, pairs((goalCount) => goalCount)];

export const SOKOBAN_EDITS: Edits<Level> = {
  shrinking: SHRINKING.map(addingNoSpareGoal),
  board: { pieces: BOXES, floor: FLOOR, squareOf },
};
