// Rebuilds a solution from the nodes where the two searches met, undoing the symmetries that were applied on the way.
import type { Board } from "../search/board.ts";
import { pushOf } from "../search/lurd.ts";
import { BACKWARD, DIRECTION, NO_NODE, type NodeTable, PARENT, STATE, squareLeft, TURN_SHIFT } from "./node-table.ts";
import type { Symmetry } from "./symmetry.ts";

/** Where the two searches join: `view` maps the squares of the backward node to those of the forward one. */
export interface Meeting {
  forward: number;
  /** `NO_NODE` if the forward node is solved. */
  backward: number;
  view: Int16Array;
}

/** A push, as the square that a box leaves and the one that it goes to. */
type Shift = [from: number, to: number];

/**
 * The pushes between a node and its end of the level, nearest the node first. Each node on the way sees the board
 * turned in its own way. `view` maps the squares of the first to those wanted, and is returned for the last.
 */
function trace(
  node: number,
  firstView: Int16Array,
  { data }: NodeTable,
  board: Board,
  symmetries: readonly Symmetry[],
): { shifts: Shift[]; view: Int16Array } {
  const shifts: Shift[] = [];
  let view = firstView;
  for (let at = node; data[at + PARENT] !== NO_NODE; at = data[at + PARENT]) {
    const state = data[at + STATE];
    const from = squareLeft(state, board.next);
    const to = board.next[from * 4 + (state & DIRECTION)];
    shifts.push(state & BACKWARD ? [view[to], view[from]] : [view[from], view[to]]);
    const turn = (state >> TURN_SHIFT) & 7;
    const later = view;
    if (turn !== 0) view = symmetries[turn].image.map((square) => later[square]);
  }
  return { shifts, view };
}

/** The pushes from the start to the goals, on the board as it was given. */
export function pushesThrough(
  meeting: Meeting,
  nodes: NodeTable,
  board: Board,
  symmetries: readonly Symmetry[],
): number[] {
  const before = trace(meeting.forward, symmetries[0].image, nodes, board, symmetries);
  const after = trace(meeting.backward, meeting.view, nodes, board, symmetries);
  const given = new Int16Array(board.size);
  for (let square = 0; square < board.size; square++) given[before.view[square]] = square;
  return [...before.shifts.reverse(), ...after.shifts].map(([from, to]) => {
    const first = given[from] * 4;
    return pushOf(given[from], board.next.indexOf(given[to], first) - first);
  });
}
