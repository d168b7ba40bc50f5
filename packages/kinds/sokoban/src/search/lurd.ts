// The searches deal in pushes alone. This file packs a push into a number, and turns a list of pushes into LURD text.
import { type Board, FREE, HAS_BOX, LETTERS } from "./board.ts";

/** A push, as one number: the square that the box leaves, times four, plus the direction. */
export function pushOf(square: number, direction: number): number {
  return square * 4 + direction;
}

/** Plays pushes from the start of the level, with a shortest walk before each. */
export function toLurd(board: Board, pushes: Iterable<number>): string {
  const { next } = board;
  const occupied = board.occupancy();
  const stamps = new Int32Array(board.size);
  const onward = new Uint8Array(board.size);
  const queue = new Int16Array(board.size);
  let player = board.player;
  let stamp = 0;
  let text = "";
  for (const push of pushes) {
    // The search runs from the pushing square to the player, so that the steps come out in order.
    const behind = next[push ^ 2];
    queue[0] = behind;
    stamps[behind] = ++stamp;
    for (let head = 0, count = 1; stamps[player] !== stamp; head++) {
      if (head === count) throw new Error("the player cannot reach a push of the solution");
      for (let direction = 0; direction < 4; direction++) {
        const square = next[queue[head] * 4 + direction];
        if (occupied[square] !== FREE || stamps[square] === stamp) continue;
        stamps[square] = stamp;
        onward[square] = direction ^ 2;
        queue[count++] = square;
      }
    }
    for (; player !== behind; player = next[player * 4 + onward[player]]) text += LETTERS[onward[player]];
    text += LETTERS[push & 3].toUpperCase();
    player = push >> 2;
    occupied[player] = FREE;
    occupied[next[push]] = HAS_BOX;
  }
  return text;
}

/** The pushes of a solution that the checker has accepted, given as one letter a move in either case. */
export function pushesOfLurd(board: Board, letters: string): number[] {
  const occupied = board.occupancy();
  const pushes: number[] = [];
  let player = board.player;
  for (const letter of letters.toLowerCase()) {
    const direction = LETTERS.indexOf(letter);
    player = board.next[player * 4 + direction];
    if (occupied[player] === FREE) continue;
    occupied[player] = FREE;
    occupied[board.next[pushOf(player, direction)]] = HAS_BOX;
    pushes.push(pushOf(player, direction));
  }
  return pushes;
}
