// The planning graph's mutual exclusions: where two boxes and the player can be together in a solution. The encoding
// forbids all else, which the SAT solver would otherwise have to learn again at every step.
import type { Budget } from "@solveyard/solver";
import type { Distances } from "../search/distances.ts";
import { Effort } from "../search/effort.ts";
import { findViableGroups, type ViableGroups } from "../search/groups/viable-groups.ts";

/** Filling the tables takes a walk over the floor for each two live squares. This bounds the product. */
const MAX_WORK = 4_000_000;

export class Pairs {
  private readonly live: number[];
  private readonly pair = new Int16Array(2);

  /** Null if the level is too large, or has so few boxes that this would be a search of the level itself. */
  static of({ board, dead, liveCount }: Distances, budget: Budget): Pairs | null {
    const suits = board.boxes.length > 2 && board.boxes.every((square) => !dead[square]);
    if (!suits || liveCount ** 2 * board.size > MAX_WORK) return null;
    return new Pairs(findViableGroups({ board, dead, starts: [board.player] }, 2, new Effort(budget)));
  }

  private constructor(private readonly tables: ViableGroups) {
    this.live = [...tables.fromStart.live];
  }

  /** Whether a solution may have boxes on these two live squares, with the player on this side of the first. */
  allows(first: number, second: number, side: number): boolean {
    return (this.viableSides(first, second) & (1 << (first < second ? side : 4 + side))) !== 0;
  }

  /** Whether a solution may have boxes on these two live squares, wherever the player is. */
  allowsAnywhere(first: number, second: number): boolean {
    return this.viableSides(first, second) !== 0;
  }

  /** The squares on which a second box may go with one on this live square. */
  partners(square: number): number[] {
    return this.live.filter((other) => this.allowsAnywhere(square, other));
  }

  /** The squares, and else the pairs of squares, on which no solution has boxes. */
  exclusions(): number[][] {
    const unused = this.live.filter((square) => this.partners(square).length === 0);
    const used = this.live.filter((square) => !unused.includes(square));
    const pairs = used.flatMap((first, at) => used.slice(0, at).map((second) => [first, second]));
    return [...unused.map((square) => [square]), ...pairs.filter(([a, b]) => !this.allowsAnywhere(a, b))];
  }

  private viableSides(first: number, second: number): number {
    if (first === second) return 0;
    const { fromStart, toGoals } = this.tables;
    this.pair[0] = Math.min(first, second);
    this.pair[1] = Math.max(first, second);
    const number = fromStart.numbering.numberOf(this.pair);
    return fromStart.regions[number] & toGoals.regions[number];
  }
}
