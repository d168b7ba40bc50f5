// Turns tables of viable groups into patterns for a search from both ends. A pattern is a move that takes a viable group
// to one that is not, so no solution makes it. It is kept only if no smaller group tells the same.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import { Effort, finish } from "../search/effort.ts";
import { type GroupTable, liveSquares, MAX_GROUP_SIZE } from "../search/groups/group-table.ts";
import { choose, eachGroup, moveMember } from "../search/groups/numbering.ts";
import { Patterns } from "../search/groups/patterns.ts";
import { findViableGroups, type ViableGroups } from "../search/groups/viable-groups.ts";

const MOST_GROUPS = 1 << 27;
/** Two tables, and the stacks of their searches. */
const BYTES_PER_GROUP = 32;

/** The fatal pushes and pulls, for groups that grow by one box at a time. */
export class DeadGroups {
  readonly pushes: Patterns;
  readonly pulls: Patterns;
  /** False once the start holds a group that is not viable. */
  canStart = true;
  /** By square, 0 if no solution ends with the player there. */
  readonly canEnd: Uint8Array;
  /** Groups of up to this many boxes are known. Single boxes are left to the matching. */
  private size = 1;
  private readonly live: Int16Array;
  private readonly effort: Effort;

  /** No solution has a box on a `dead` square. `players` are the images of the player's starting square. */
  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
    private readonly players: readonly number[],
    private readonly budget: Budget,
  ) {
    this.effort = new Effort(budget);
    this.live = liveSquares(dead);
    this.pushes = new Patterns(board, this.effort);
    this.pulls = new Patterns(board, this.effort);
    this.canEnd = new Uint8Array(board.size).fill(1);
  }

  /** How many groups the next `grow` would look at, or Infinity if there is no more to learn or no room for it. */
  get nextCount(): number {
    const { board, budget, size, live } = this;
    const count = choose(live.length, size + 1);
    const fits = count <= MOST_GROUPS && count * BYTES_PER_GROUP <= (budget.limits.memoryBytes - budget.heldBytes) / 2;
    const isUseful = this.canStart && size + 1 < board.boxes.length && size * 2 < live.length;
    return fits && isUseful && size < MAX_GROUP_SIZE ? count : Infinity;
  }

  /** Learns the groups that are one box larger. */
  grow(): void {
    const { board, dead, pushes, pulls } = this;
    const size = ++this.size;
    const endings = [...this.canEnd.keys()].filter((square) => this.canEnd[square]);
    const tables = findViableGroups({ board, dead, starts: this.players, endings, pushes, pulls }, size, this.effort);
    this.judgeStart(tables.toGoals);
    if (board.goals.length === board.boxes.length) this.judgeEndings(tables.fromStart);
    const scratch = new Int16Array(size);
    finish(eachGroup(this.live, size, (group, number) => this.collect(tables, group, number, scratch)));
    tables.fromStart.release();
    tables.toGoals.release();
  }

  private eachGroupOn(squares: Int16Array, visit: (group: Int16Array) => void): void {
    const live = squares.filter((square) => !this.dead[square]);
    finish(eachGroup(live, this.size, visit));
  }

  private judgeStart(toGoals: GroupTable): void {
    const { boxes, player } = this.board;
    this.eachGroupOn(boxes, (group) => {
      this.canStart &&= (toGoals.regions[toGoals.numbering.numberOf(group)] & toGoals.regionOf(group, player)) !== 0;
    });
  }

  /** With every goal filled, the player cannot end in a region that some group of goals never leaves to them. */
  private judgeEndings(fromStart: GroupTable): void {
    const { reach } = fromStart;
    this.eachGroupOn(this.board.goals, (group) => {
      this.effort.add(group.length * 2);
      for (const goal of group) this.canEnd[goal] = 0;
      for (let left = fromStart.freeSides(group) & ~fromStart.regions[fromStart.numbering.numberOf(group)]; left; ) {
        left &= ~fromStart.firstRegion(group, left);
        for (let at = 0; at < reach.count; at++) this.canEnd[reach.squares[at]] = 0;
      }
    });
  }

  /**
   * Looks at the sides of a group that just one of the two searches reached, and keeps each move that could have led
   * there from a viable group. The smaller patterns let the search by, so these are new.
   */
  private collect({ fromStart, toGoals }: ViableGroups, group: Int16Array, number: number, before: Int16Array): void {
    const { next } = this.board;
    this.budget.work(1);
    for (let rest = fromStart.regions[number] ^ toGoals.regions[number]; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      const side = bit & 3;
      const pull = (toGoals.regions[number] & (1 << bit)) !== 0;
      const to = group[bit >> 2];
      // Before and after a push or a pull, the player is on the same side of the box.
      const from = next[to * 4 + (pull ? side ^ 2 : side)];
      if (this.dead[from] || group.includes(from)) continue;
      const place = moveMember(group, bit >> 2, from, before);
      const earlier = fromStart.numbering.numberOf(before);
      if (!(fromStart.regions[earlier] & toGoals.regions[earlier] & (1 << (place * 4 + side)))) continue;
      (pull ? this.pulls : this.pushes).add(this.nearestFirst(group, to), 0, side);
    }
  }

  /** Patterns mostly share the boxes next to the one that moves, so this order keeps the tries narrow. */
  private nearestFirst(group: Int16Array, centre: number): Int16Array {
    const { cellOf, level } = this.board;
    const distance = (square: number): number =>
      Math.abs(Math.floor(cellOf[square] / level.width) - Math.floor(cellOf[centre] / level.width)) +
      Math.abs((cellOf[square] % level.width) - (cellOf[centre] % level.width));
    return group.toSorted((a, b) => distance(a) - distance(b));
  }
}
