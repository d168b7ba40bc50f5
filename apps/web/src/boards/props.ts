// What the page gives to a kind's board. It lives apart from the list of boards, so that they do not import each other.
import type { Labels } from "@solveyard/solver/study";

export interface BoardProps {
  /** The puzzle's canonical text. */
  text: string;
  solution: string | null;
  /** Present when the checker rejected the solution. `at` is the move that fails, from 1, where one move is to blame. */
  fault?: { at: number | null };
  /** The squares, as `[row, column]`, of the pieces that cannot be solved even alone. */
  core?: [number, number][] | null;
  /** What `analyze` says of the puzzle, once that is known. */
  labels?: Labels | undefined;
  /** Where the server draws the puzzle, for a kind that has no board here. */
  picturesUrl?: string;
  stats: Record<string, unknown>;
}

export type ThumbnailProps = Pick<BoardProps, "text">;
