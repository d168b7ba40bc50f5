// The planning graph's mutual exclusions: where two or three boxes and the player can be together in a solution. The
// encoding forbids all else, which the SAT solver would otherwise have to learn again at every step.
import type { Budget } from "@solveyard/solver";
import type { Distances } from "../search/distances.ts";
import { Effort } from "../search/effort.ts";
import { choose } from "../search/groups/numbering.ts";
import { findViableGroups, type ViableGroups } from "../search/groups/viable-groups.ts";

/** Filling the tables takes a walk over the floor for each group of live squares. This bounds the product. */
const MAX_WORK = 2_000_000;
const SIDES = 4;

export class Groups {
  /** The squares that a box can be on, in rising order. */
  readonly live: number[];

  /** Null if the level is too large, or has so few boxes that this would be a search of the level itself. */
  static of({ board, dead, liveCount }: Distances, size: number, budget: Budget): Groups | null {
    const suits = board.boxes.length > size && board.boxes.every((square) => !dead[square]);
    if (!suits || choose(liveCount, size) * board.size > MAX_WORK) return null;
    return new Groups(findViableGroups({ board, dead, starts: [board.player] }, size, new Effort(budget)));
  }

  private constructor(private readonly tables: ViableGroups) {
    this.live = [...tables.fromStart.live];
  }

  /** Whether a solution may have boxes on these live squares, with the player on this side of the first. */
  allows(squares: number[], side: number): boolean {
    const member = squares.filter((square) => square < squares[0]).length;
    return (this.viableSides(squares) & (1 << (SIDES * member + side))) !== 0;
  }

  /** Whether a solution may have boxes on these live squares, wherever the player is. */
  allowsAnywhere(squares: number[]): boolean {
    return this.viableSides(squares) !== 0;
  }

  private viableSides(squares: number[]): number {
    const group = Int16Array.from(squares).sort();
    if (group.some((square, at) => square === group[at + 1])) return 0;
    const { fromStart, toGoals } = this.tables;
    const number = fromStart.numbering.numberOf(group);
    return fromStart.regions[number] & toGoals.regions[number];
  }
}
