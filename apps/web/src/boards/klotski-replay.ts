// Turns a Klotski solution into the positions that its replay shows.
import { type KlotskiCell, klotskiPositions } from "@solveyard/klotski/view";

/** The position after a step of one cell. */
export interface Frame {
  /** How far each piece is from where it started. */
  offsets: KlotskiCell[];
  /** The move that this step belongs to, from 1; 0 at the start. */
  move: number;
  piece: number | null;
}

const SHIFTS: Record<string, [rows: number, columns: number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** A frame for each step rather than each move, so that a piece is seen to go round a corner. */
export function framesOf(text: string, solution: string): Frame[] {
  const [start, ...positions] = klotskiPositions(text, solution);
  const frames: Frame[] = [{ offsets: start.offsets, move: 0, piece: null }];
  positions.forEach(({ move }, index) => {
    if (!move) return;
    for (const letter of move.path) {
      const { offsets } = frames[frames.length - 1];
      const { row, column } = offsets[move.piece];
      const moved = { row: row + SHIFTS[letter][0], column: column + SHIFTS[letter][1] };
      frames.push({ offsets: offsets.with(move.piece, moved), move: index + 1, piece: move.piece });
    }
  });
  return frames;
}
