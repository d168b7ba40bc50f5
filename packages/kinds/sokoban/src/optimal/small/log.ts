// The log of the bitboard search: every position that it has reached, layer by layer. It is the queue too.

// An entry of the log is a record, then the set of cells that the player reached there in one layer.
export const CELLS_REACHED = 1;
export const ENTRY = 3;
export const LOG_CAPACITY = 1 << 19;

/** Serves one search after another, as `records` does. */
export const log = new Int32Array(LOG_CAPACITY * ENTRY);

/** A stretch of the log: every position that is the same number of moves from one end of the level. */
export interface Layer {
  start: number;
  end: number;
}
