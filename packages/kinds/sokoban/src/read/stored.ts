// Makes answers of the moves that a file stores. A saved game or a game in reverse mode claims to be no solution, so it
// counts only where it gives one.
import type { StoredSolution } from "@solveyard/solver";
import { checkSolution } from "../check.ts";
import { BOX, type Level, WALL } from "../level.ts";
import { expandRunLengths } from "../run-length.ts";
import type { StoredMoves } from "./solutions.ts";

/** Reading stays quick, since no longer text is replayed here. */
const MAX_REPLAYED = 100_000;
/** Nor is one that run lengths make so many times longer, or a small file could ask for any amount of work. */
const MAX_GROWTH = 50;
const OPPOSITE: Record<string, string> = { l: "r", r: "l", u: "d", d: "u", L: "R", R: "L", U: "D", D: "U" };

/** Null for moves that are too long, or whose run lengths are wrong. */
function lettersOf(moves: string): string | null {
  const expansion = expandRunLengths(moves.replace(/[\s*]/g, ""), Math.min(MAX_REPLAYED, MAX_GROWTH * moves.length));
  return "text" in expansion ? expansion.text : null;
}

export function solves(level: Level, moves: string): boolean {
  const letters = lettersOf(moves);
  return letters !== null && checkSolution(level, letters, {}).valid;
}

function stepsOn({ width }: Level): Record<string, number> {
  return { l: -1, r: 1, u: -width, d: width };
}

/** The player's shortest walk to a square, or nothing if there is none. */
function walkTo(level: Level, target: number): string {
  const walks = new Map([[level.player, ""]]);
  for (const [square, walk] of walks) {
    for (const [letter, step] of Object.entries(stepsOn(level))) {
      const next = square + step;
      if (!walks.has(next) && !(level.squares[next] & (WALL | BOX))) walks.set(next, walk + letter);
    }
  }
  return walks.get(target) ?? "";
}

/**
 * In reverse mode the boxes start on the goals, and the player jumps, in brackets, and then pulls them to their starts.
 * Played backwards from where it ends, that is a solution.
 */
function forwards(level: Level, moves: string): string {
  const letters = lettersOf(moves) ?? "";
  const steps = stepsOn(level);
  const end = [...letters.toLowerCase()].reduce((square, letter) => square + (steps[letter] ?? 0), level.player);
  const pulls = [...letters.slice(letters.lastIndexOf("]") + 1)];
  return (
    walkTo(level, end) +
    pulls
      .reverse()
      .map((letter) => OPPOSITE[letter] ?? letter)
      .join("")
  );
}

/** `level` is null for an invalid board. */
export function answersAmong(found: readonly StoredMoves[], level: Level | null): StoredSolution[] {
  return found.flatMap(({ mode, ...stored }) => {
    const { solution } = stored;
    if (mode === "solution" || (level && mode === "saved" && lettersOf(solution) === null)) return [stored];
    if (level === null) return [];
    const given = solves(level, solution) ? solution : mode === "reverse" ? forwards(level, solution) : null;
    return given !== null && (given === solution || solves(level, given)) ? [{ ...stored, solution: given }] : [];
  });
}
