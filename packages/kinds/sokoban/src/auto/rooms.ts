// Divides a board into rooms and finds the doors between them, for the feature that counts blocked doors.
import type { Board } from "../search/board.ts";
import { Layout } from "../search/layout.ts";

const NO_ROOM = -1;
const SMALLEST_ROOM = 6;

/** Rooms are clusters of two-by-two blocks of floor. A door is a square that narrows a way between two rooms. */
export class Rooms {
  readonly roomOf: Int16Array;
  readonly isDoor: Uint8Array;

  constructor(private readonly board: Board) {
    this.roomOf = new Int16Array(board.size + 1).fill(NO_ROOM);
    this.isDoor = new Uint8Array(board.size + 1);
    this.findRooms();
    this.findDoors();
  }

  private neighbours(square: number): number[] {
    return [...this.board.next.subarray(square * 4, square * 4 + 4)].filter((other) => other !== this.board.wall);
  }

  /** The squares reached from `first` through those that `left` marks, which are unmarked on the way. */
  private take(first: number, left: Uint8Array): number[] {
    const group = [first];
    left[first] = 0;
    for (const square of group) {
      for (const other of this.neighbours(square)) {
        if (left[other]) group.push(other);
        left[other] = 0;
      }
    }
    return group;
  }

  private findRooms(): void {
    const { next, size, wall } = this.board;
    const block = (square: number): number[] => {
      const right = next[square * 4 + 2];
      return [square, right, next[square * 4 + 3], next[right * 4 + 3]];
    };
    const corners = Uint8Array.from({ length: size }, (_, square) => +!block(square).includes(wall));
    for (let first = 0; first < size; first++) {
      if (!corners[first]) continue;
      const squares = new Set(this.take(first, corners).flatMap(block));
      if (squares.size >= SMALLEST_ROOM) for (const square of squares) this.roomOf[square] = first;
    }
  }

  private findDoors(): void {
    const { board, roomOf } = this;
    const layout = new Layout(board);
    const passages = Uint8Array.from({ length: board.size }, (_, square) => {
      return +(roomOf[square] === NO_ROOM || layout.arcsAt(square) > 1);
    });
    for (let first = 0; first < board.size; first++) {
      if (!passages[first]) continue;
      const passage = this.take(first, passages);
      const rooms = new Set(passage.flatMap((square) => this.neighbours(square).map((other) => roomOf[other])));
      rooms.delete(NO_ROOM);
      if (rooms.size > 1) for (const square of passage) this.isDoor[square] = +(layout.arcsAt(square) > 1);
    }
  }
}
