// Checks what a user asks of a kind's optional capabilities.
import { Refusal } from "@solveyard/contracts";
import type { Kind, Measure } from "@solveyard/solver";
import { isPlayable, type Playable } from "@solveyard/solver/study";

export function playable(kind: Kind): Playable {
  if (isPlayable(kind)) return kind;
  throw new Refusal("invalid", `${kind.label} puzzles cannot be analysed, since that kind has no moves`);
}

/** By default, the kind's first. */
export function measureOf({ label, measures = [], play }: Playable, by: Measure | undefined): Measure {
  const known = measures.filter((measure) => Object.hasOwn(play.optimal, measure));
  const measure = by ?? known[0];
  if (known.includes(measure)) return measure;
  throw new Refusal("invalid", `${label} has no measure "${measure}" (its measures: ${known.join(", ")})`);
}

/** Says which of the moves of `--after` cannot be played, or gives null. They need not solve the puzzle. */
export function faultOfMoves(kind: Kind, puzzle: unknown, moves: string): string | null {
  const { failedAt, reason, message } = kind.check(puzzle, moves, {});
  return failedAt !== undefined || reason === "syntax" ? `the moves of --after cannot be played: ${message}` : null;
}
