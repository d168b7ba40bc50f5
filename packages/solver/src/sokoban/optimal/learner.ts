import type { Budget } from "../../core/budget.ts";
import type { Board } from "../search/board.ts";
import { DeadGroups } from "./groups/dead-groups.ts";
import type { Position } from "./position.ts";
import {
  BACKWARD,
  BOXES,
  CLOSED,
  DEAD,
  DIRECTION,
  FIELDS,
  NO_VISIT,
  PARENT,
  PLAYER_SHIFT,
  STATE,
  squareLeft,
  type Visits,
} from "./visits.ts";

/** Easy levels are over before any table would pay. */
const FIRST_LESSON = 1000;
/**
 * Larger groups are learnt once there are few enough of them for each expansion so far, which bounds their share of the
 * time. The allowance follows the share of the visits that the last lesson ruled out.
 */
const MOST_GROUPS_PER_EXPANSION = 2;
const LEAST_GROUPS_PER_EXPANSION = 0.2;
const SHARE_THAT_EARNS_MOST = 0.4;

/** Learns ever larger dead groups as a search goes on, and closes the visits that they rule out. */
export class Learner {
  groups: DeadGroups | null = null;
  /** The number of expansions at which `learn` is next due. */
  dueAt: number;
  private allowance = MOST_GROUPS_PER_EXPANSION;

  /** `dead` are the tables of squares on which no box may stand. `eagerness` brings every lesson forward by that factor. */
  constructor(
    private readonly board: Board,
    private readonly dead: readonly Uint8Array[],
    private readonly players: readonly number[],
    private readonly budget: Budget,
    private readonly eagerness: number,
  ) {
    this.dueAt = FIRST_LESSON / eagerness;
  }

  learn(expansions: number, visits: Visits, position: Position): void {
    this.groups ??= new DeadGroups(this.board, this.liveSquares(), this.players, this.budget);
    const { groups } = this;
    if (groups.nextCount <= expansions * this.allowance * this.eagerness) {
      groups.grow();
      const earned = Math.min(this.closeDead(visits, position, groups) / SHARE_THAT_EARNS_MOST, 1);
      this.allowance = Math.max(earned * MOST_GROUPS_PER_EXPANSION, LEAST_GROUPS_PER_EXPANSION);
    }
    this.dueAt = groups.nextCount / this.allowance / this.eagerness;
  }

  /** Returns the share of the visits, of those not dead already, that it closed. */
  private closeDead(visits: Visits, position: Position, groups: DeadGroups): number {
    let judged = 0;
    let closed = 0;
    for (let visit = FIELDS; visit < visits.used; visit += FIELDS) {
      if (visits.data[visit + STATE] & DEAD) continue;
      this.budget.work(1);
      judged++;
      if (!this.isDead(visit, visits, position, groups)) continue;
      visits.data[visit + STATE] |= DEAD | CLOSED;
      closed++;
    }
    return closed / Math.max(judged, 1);
  }

  private liveSquares(): Int16Array {
    const all = Int16Array.from({ length: this.board.size }, (_, square) => square);
    return all.filter((square) => this.dead.every((dead) => !dead[square]));
  }

  /** A visit is judged by its last move, so its parent must have been judged before. */
  private isDead(visit: number, { data }: Visits, position: Position, groups: DeadGroups): boolean {
    const state = data[visit + STATE];
    const parent = data[visit + PARENT];
    if (parent === NO_VISIT) return state & BACKWARD ? !groups.canEnd[state >> PLAYER_SHIFT] : !groups.canStart;
    if (data[parent + STATE] & DEAD) return true;
    position.load(data[visit + BOXES]);
    const move = squareLeft(state, this.board.next) * 4 + (state & DIRECTION);
    return (state & BACKWARD ? groups.pulls : groups.pushes).forbid(move, position.occupied);
  }
}
