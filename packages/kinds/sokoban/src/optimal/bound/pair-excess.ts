// A pattern database for the relaxed search: the least excess with which each two boxes reach goals, alone on the
// board. It covers linear conflicts, where two boxes must pass each other, and every other way for two to be in the way.
import { BucketQueue } from "@solveyard/solver";
import { finish, type Search } from "../../search/effort.ts";
import { GroupTable } from "../../search/groups/group-table.ts";
import { eachGroup } from "../../search/groups/numbering.ts";
import { NO_MATCHING } from "../../search/matching.ts";
import type { Position } from "../../search/position.ts";
import type { PushRules } from "../../search/push-rules.ts";
import type { Excess } from "./excess.ts";

/** The entry of a pair that cannot reach goals. A real excess is cut to just under it. */
const DEAD = 255;
/** After the four sides of a box, the entry for a player who is at none of them: the least over all regions. */
const ANYWHERE = 4;
const ENTRIES = 5;

/** Step it while it `isLive` to fill the table, by Dijkstra's search over pulls from every two goals. */
export class PairExcess implements Search {
  /** At `(first * size + second) * ENTRIES + side`, with the player on that side of the first box. */
  private readonly table: Uint8Array;
  private readonly size: number;
  /** Its `regions` are those that the search has settled. */
  private readonly groups: GroupTable;
  /** An entry is two squares, one in each half of an integer, and the player's square. */
  private readonly queue: BucketQueue;
  private readonly pair = new Int16Array(2);
  /** By box, for `estimate`: a side of it that the player reaches, or `ANYWHERE`; and whether it has a partner. */
  private readonly sides: Uint8Array;
  private readonly isPaired: Uint8Array;

  constructor(
    private readonly rules: PushRules,
    private readonly excess: Excess,
  ) {
    const { effort } = rules;
    const { board, dead } = rules.distances;
    this.size = board.size;
    this.table = effort.budget.allocate(Uint8Array, board.size ** 2 * ENTRIES).fill(DEAD);
    this.groups = new GroupTable({ board, dead, pull: true }, 2, effort);
    this.queue = new BucketQueue(effort.budget);
    this.sides = new Uint8Array(board.boxes.length);
    this.isPaired = new Uint8Array(board.boxes.length);
    finish(
      eachGroup(board.goals, 2, ([first, second]) => {
        effort.add(8);
        for (let bit = 0; bit < 8; bit++)
          this.offer(0, first, second, board.next[(bit < 4 ? first : second) * 4 + (bit & 3)]);
      }),
    );
  }

  get isLive(): boolean {
    return this.queue.size > 0;
  }

  step(): void {
    const { queue, pair, groups, table } = this;
    const { board, dead } = this.rules.distances;
    queue.pop();
    const cost = queue.priority;
    pair[0] = queue.first >> 16;
    pair[1] = queue.first & 0xffff;
    const number = groups.numbering.numberOf(pair);
    const region = groups.regionOf(pair, queue.second);
    if (groups.regions[number] & region) return;
    groups.regions[number] |= region;
    for (let rest = region; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const [from, other, side] = [pair[bit >> 2], pair[1 - (bit >> 2)], bit & 3];
      table[this.rowOf(from, other) + side] = Math.min(cost, DEAD - 1);
      const to = board.next[from * 4 + side];
      const excess = dead[to] ? NO_MATCHING : this.excess.ofPush[to * 4 + (side ^ 2)];
      if (excess !== NO_MATCHING) this.offer(cost + excess, to, other, board.next[to * 4 + side]);
    }
    const anywhere = this.rowOf(pair[0], pair[1]) + ANYWHERE;
    table[anywhere] = Math.min(table[anywhere], cost, DEAD - 1);
  }

  /**
   * A lower bound on the excess still to come, or Infinity. Pairs that share no box make different pushes, so their
   * excess adds up. They are chosen greedily.
   */
  estimate({ boxes, count, reach }: Position): number {
    const { sides, isPaired } = this;
    for (let box = 0; box < count; box++) {
      const reached = reach.sidesOf(boxes[box]);
      sides[box] = reached === 0 ? ANYWHERE : 31 - Math.clz32(reached);
      isPaired[box] = 0;
    }
    this.rules.effort.add((count * count) >> 3);
    let sum = 0;
    for (let box = 0; box < count; box++) {
      if (isPaired[box]) continue;
      let most = 0;
      let partner = box;
      for (let other = box + 1; other < count; other++) {
        const excess = isPaired[other] ? 0 : this.excessOf(boxes[box], sides[box], boxes[other], sides[other]);
        if (excess <= most) continue;
        most = excess;
        partner = other;
      }
      if (most === DEAD) return Infinity;
      isPaired[partner] = 1;
      sum += most;
    }
    return sum;
  }

  private excessOf(first: number, firstSide: number, second: number, secondSide: number): number {
    if (firstSide !== ANYWHERE) return this.table[this.rowOf(first, second) + firstSide];
    if (secondSide !== ANYWHERE) return this.table[this.rowOf(second, first) + secondSide];
    return this.table[this.rowOf(Math.min(first, second), Math.max(first, second)) + ANYWHERE];
  }

  private rowOf(first: number, second: number): number {
    return (first * this.size + second) * ENTRIES;
  }

  private offer(cost: number, first: number, second: number, player: number): void {
    if (player === this.size || player === first || player === second) return;
    this.queue.push(cost, (Math.min(first, second) << 16) | Math.max(first, second), player);
  }
}
