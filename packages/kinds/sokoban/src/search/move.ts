// A move takes one box from a square to a square, by any number of pushes or pulls, and leaves the player on one side
// of it. It is packed into an integer; a board has fewer than 2^14 floor squares.

const SQUARE_BITS = 14;
const SQUARE_MASK = (1 << SQUARE_BITS) - 1;

/** In a relaxed search, the box leaves the board when it arrives. */
export const VANISHES = 1 << 30;

export function moveOf(from: number, to: number, side: number): number {
  return from | (to << SQUARE_BITS) | (side << (2 * SQUARE_BITS));
}

export function fromOf(move: number): number {
  return move & SQUARE_MASK;
}

export function toOf(move: number): number {
  return (move >> SQUARE_BITS) & SQUARE_MASK;
}

export function sideOf(move: number): number {
  return (move >> (2 * SQUARE_BITS)) & 3;
}
