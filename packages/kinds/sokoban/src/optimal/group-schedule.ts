// Decides when the optimal search stops to build a table of larger dead groups. A table costs much and may save much,
// so its time is tied to what the search has spent.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import type { Position } from "../search/position.ts";
import { DeadGroups } from "./dead-groups.ts";
import {
  BACKWARD,
  BOXES,
  CLOSED,
  DEAD,
  DIRECTION,
  FIELDS,
  NO_NODE,
  type NodeTable,
  PARENT,
  PLAYER_SHIFT,
  STATE,
  squareLeft,
} from "./node-table.ts";

/** Easy levels are over before any table would pay. */
const FIRST_TABLE_AT = 1000;
/**
 * Larger groups are learnt once there are few enough of them for each expansion so far, which bounds their share of the
 * time. The allowance follows the share of the nodes that the last table ruled out.
 */
const MOST_GROUPS_PER_EXPANSION = 2;
const LEAST_GROUPS_PER_EXPANSION = 0.2;
const SHARE_THAT_EARNS_MOST = 0.4;

/** Learns ever larger dead groups as a search goes on, and closes the nodes that they rule out. */
export class GroupSchedule {
  groups: DeadGroups | null = null;
  /** The number of expansions at which `learn` is next due. */
  dueAt: number;
  private allowance = MOST_GROUPS_PER_EXPANSION;

  /** `dead` are the tables of squares on which no box may stand. `eagerness` brings every table forward by that factor. */
  constructor(
    private readonly board: Board,
    private readonly dead: readonly Uint8Array[],
    private readonly players: readonly number[],
    private readonly budget: Budget,
    private readonly eagerness: number,
  ) {
    this.dueAt = FIRST_TABLE_AT / eagerness;
  }

  learn(expansions: number, nodes: NodeTable, position: Position): void {
    this.groups ??= new DeadGroups(this.board, this.deadSquares(), this.players, this.budget);
    const { groups } = this;
    if (groups.nextCount <= expansions * this.allowance * this.eagerness) {
      groups.grow();
      const earned = Math.min(this.closeDead(nodes, position, groups) / SHARE_THAT_EARNS_MOST, 1);
      this.allowance = Math.max(earned * MOST_GROUPS_PER_EXPANSION, LEAST_GROUPS_PER_EXPANSION);
    }
    this.dueAt = groups.nextCount / this.allowance / this.eagerness;
  }

  /** Returns the share of the nodes, of those not dead already, that it closed. */
  private closeDead(nodes: NodeTable, position: Position, groups: DeadGroups): number {
    let judged = 0;
    let closed = 0;
    for (let node = FIELDS; node < nodes.used; node += FIELDS) {
      if (nodes.data[node + STATE] & DEAD) continue;
      this.budget.work(1);
      judged++;
      if (!this.isDead(node, nodes, position, groups)) continue;
      nodes.data[node + STATE] |= DEAD | CLOSED;
      closed++;
    }
    return closed / Math.max(judged, 1);
  }

  private deadSquares(): Uint8Array {
    return this.dead.reduce((union, dead) => union.map((isDead, square) => isDead | dead[square]));
  }

  /** A node is judged by its last move, so its parent must have been judged before. */
  private isDead(node: number, { data, arrangements }: NodeTable, position: Position, groups: DeadGroups): boolean {
    const state = data[node + STATE];
    const parent = data[node + PARENT];
    if (parent === NO_NODE) return state & BACKWARD ? !groups.canEnd[state >> PLAYER_SHIFT] : !groups.canStart;
    if (data[parent + STATE] & DEAD) return true;
    position.loadBoxes(arrangements, data[node + BOXES]);
    const direction = state & DIRECTION;
    const to = this.board.next[squareLeft(state, this.board.next) * 4 + direction];
    const { occupied } = position;
    return state & BACKWARD
      ? groups.pulls.has(occupied, to, direction)
      : groups.pushes.has(occupied, to, direction ^ 2);
  }
}
