// Where the player is, as seen by a single box. A box in a doorway can be pushed only from the side that the player is
// on, and distances that mind this give a tighter bound.
import type { Board } from "../../search/board.ts";

export const NO_BOX_STATE = -1;

/**
 * A box state is a square for a lone box, together with the part of the floor that it leaves to the player. Most squares
 * have one. A square that cuts the floor in pieces has one for each, and only a push of that box changes which.
 */
export class BoxStates {
  readonly count: number;
  /** At `square * 4 + side`: the box state with the player on that side of the box, or `NO_BOX_STATE` for a wall. */
  readonly bySide: Int16Array;
  /** A square's box states run from its entry here up to the next square's. */
  readonly first: Int16Array;
  /** By square, its turn in a depth-first walk of the floor. */
  private readonly turns: Int16Array;
  /** By box state after a square's first: the turns of its piece, which is a subtree of that walk. */
  private readonly pieceStart: Int16Array;
  private readonly pieceEnd: Int16Array;

  constructor(board: Board) {
    const { size, next, wall } = board;
    this.turns = new Int16Array(size);
    const pieces = this.findPieces(board);
    this.count = size + pieces.length;
    this.first = new Int16Array(size + 1);
    this.pieceStart = new Int16Array(this.count);
    this.pieceEnd = new Int16Array(this.count);
    pieces.sort((a, b) => b.cut - a.cut);
    for (let square = 0, boxState = 0; square <= size; square++) {
      this.first[square] = boxState++;
      for (let piece = pieces.at(-1); piece?.cut === square; pieces.pop(), piece = pieces.at(-1)) {
        this.pieceStart[boxState] = piece.start;
        this.pieceEnd[boxState++] = piece.end;
      }
    }
    this.bySide = new Int16Array(size * 4);
    for (let at = 0; at < size * 4; at++)
      this.bySide[at] = next[at] === wall ? NO_BOX_STATE : this.of(at >> 2, next[at]);
  }

  of(box: number, player: number): number {
    const first = this.first[box];
    const turn = this.turns[player];
    for (let boxState = this.first[box + 1] - 1; boxState > first; boxState--) {
      if (this.pieceStart[boxState] <= turn && turn < this.pieceEnd[boxState]) return boxState;
    }
    return first;
  }

  /** Hopcroft and Tarjan's search for cut vertices: a subtree with no edge back past its parent is cut off by it. */
  private findPieces({ size, next, wall }: Board): { cut: number; start: number; end: number }[] {
    const { turns } = this;
    const pieces = [];
    const lowest = new Int16Array(size);
    const sidesTried = new Uint8Array(size);
    let clock = 1;
    turns[0] = clock++;
    for (const path = [0]; path.length > 0; ) {
      const square = path[path.length - 1];
      if (sidesTried[square] < 4) {
        const other = next[square * 4 + sidesTried[square]++];
        if (other === wall) continue;
        if (turns[other] === 0) {
          turns[other] = lowest[other] = clock++;
          path.push(other);
        } else lowest[square] = Math.min(lowest[square], turns[other]);
      } else if (path.pop() !== 0) {
        const cut = path[path.length - 1];
        if (lowest[square] >= turns[cut]) pieces.push({ cut, start: turns[square], end: clock });
        lowest[cut] = Math.min(lowest[cut], lowest[square]);
      }
    }
    return pieces;
  }
}
