// What the page gives to a kind's board. It lives apart from the list of boards, so that they do not import each other.

export interface BoardProps {
  /** The puzzle's canonical text. */
  text: string;
  solution: string | null;
  /** Present when the checker rejected the solution. `at` is the move that fails, from 1, where one move is to blame. */
  fault?: { at: number | null };
  stats: Record<string, unknown>;
}

export type ThumbnailProps = Pick<BoardProps, "text">;
