// Some files draw a board twice: as it starts, and as it must end. The second drawing is no puzzle.
import type { Reading } from "@solveyard/solver";
import type { Board } from "./board.ts";
import { printBoard } from "./print.ts";

export type BoardReading = Exclude<Reading<Board>, { type: "refused" }>;

/** A heading that names a goal, or the start of an assignment to one. */
export const GOAL_NAME =
  /^[\s#;*"']*(goal|target|end|ending|final|finish|目标|终局|ゴール)[ _-]?(state|position|board|grid|layout|状态)?[\s*"']*([:：]?$|[:=]\s*\[)/i;

/** A board that has its target and no other piece poses no problem. */
function showsOnlyTarget(reading: BoardReading): boolean {
  return reading.type === "puzzle" && !reading.puzzle.walled && reading.puzzle.pieces.length === 1;
}

function isGoalOf(start: BoardReading, next: BoardReading): boolean {
  if (start.notation === "walled" || next.notation === "walled" || next.notation === "code") return false;
  return next.title === null ? showsOnlyTarget(next) && !showsOnlyTarget(start) : GOAL_NAME.test(next.title);
}

/** Only the usual goal can be solved for: the 2×2 at the exit, with the other pieces anywhere. */
function withGoal(start: BoardReading, goal: BoardReading): BoardReading {
  if (start.type === "invalid") return start;
  if (goal.type === "puzzle" && showsOnlyTarget(goal) && printBoard(goal.puzzle).endsWith(".AA.\n.AA.\n")) return start;
  const { puzzle: _puzzle, warnings: _warnings, ...written } = start;
  const message =
    `line ${goal.line}: this grid is the goal of the board on line ${start.line}, but a 4×5 board has one goal, its ` +
    "2×2 at the bottom centre. Draw a walled board for another target or goal, or retitle the grid if it is a puzzle";
  return { ...written, type: "invalid", message };
}

/** The readings, with each goal grid folded into the board before it. */
export function* withoutGoals(readings: Iterable<{ reading: BoardReading }>): Iterable<BoardReading> {
  let held: BoardReading | null = null;
  for (const { reading } of readings) {
    const isGoal: boolean = held !== null && isGoalOf(held, reading);
    if (held) yield isGoal ? withGoal(held, reading) : held;
    held = isGoal ? null : reading;
  }
  if (held) yield held;
}
