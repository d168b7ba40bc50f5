// A deadlock test for corrals, the regions that the player cannot enter. It runs a small search on the boxes around
// one, caches what it finds, and learns a pattern from each deadlock.

import { StateTable } from "@solveyard/solver";
import { type Board, FREE, HAS_BOX, IS_WALL } from "../search/board.ts";
import type { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import type { Patterns } from "../search/groups/patterns.ts";
import { Position } from "../search/position.ts";
import { keyWords, readBoxes } from "../search/position-key.ts";
import { flood, REACHED, Reach } from "../search/reach.ts";

const UNKNOWN = 0;
const ALIVE = 1;
const DEAD = 2;

/**
 * The integers kept for each core: what is known of it, how often it has been asked about, the last search that met it,
 * and the core from which that search came to it.
 */
const STATUS = 0;
const QUERIES = 1;
const LAST_SEARCH = 2;
const PARENT = 3;
const FIELDS = 4;

const FIRST_EXPANSIONS = 200;
const EXPANSIONS_PER_QUERY = 10;
const MOST_EXPANSIONS = 1000;
/** A core without one box gets twice the search that proved the whole core dead, and this much more. */
const SHRINKING_EXPANSIONS = 10;
/** A larger pattern seldom comes up again. */
const LARGEST_PATTERN = 12;
/** A larger core is slow to search and never comes up again, and a move mostly does its harm nearby. */
const LARGEST_CORE = 18;
const ON_FENCE = 8;

/**
 * Proves positions dead by searching with just the boxes around a region that the player cannot enter. Taking boxes
 * away never makes a level harder, so if the few cannot be solved, neither can the whole. For the same reason the
 * search may drop any box at any time. It drops those that can be pushed into the open, and calls the rest the core.
 */
export class CorralSearch {
  private readonly cores: StateTable;
  /** `FIELDS` integers for each number in `cores`. */
  private facts: Int32Array;
  private searches = 0;
  /** The few boxes that are being searched. */
  private readonly part: Position;
  /** Where the player can walk in the core that is being expanded. */
  private readonly parentReach: Reach;
  private readonly freeze: Freeze;
  private readonly marks: Uint8Array;
  private readonly members: Int16Array;
  private readonly subset: Int32Array;
  private readonly pushes: Int32Array;

  constructor(
    private readonly board: Board,
    private readonly dead: Uint8Array,
    private readonly effort: Effort,
    private readonly deadGroups: Patterns,
    private readonly learns: boolean,
    private readonly largestCore = LARGEST_CORE,
  ) {
    this.cores = new StateTable(effort.budget, keyWords(board));
    this.facts = effort.budget.allocate(Int32Array, this.cores.capacity * FIELDS);
    this.part = new Position(board);
    this.parentReach = new Reach(board);
    this.freeze = new Freeze(board, dead);
    this.marks = new Uint8Array(board.size + 1);
    this.members = new Int16Array(board.size + 1);
    this.subset = new Int32Array(keyWords(board));
    this.pushes = new Int32Array(board.boxes.length * 4);
  }

  /** Tests each corral next to the box that has just arrived on `square`, and then all that touch it together. */
  isDead(position: Position, square: number): boolean {
    const { marks, members, subset } = this;
    const { next } = this.board;
    marks.set(position.reach.marks);
    subset[0] = position.player;
    for (let at = square * 4; at < square * 4 + 4; at++) {
      if (marks[next[at]] !== FREE) continue;
      this.takeFence(flood(next, marks, members, 0, next[at]));
      if (this.prove(position, square)) return true;
    }
    marks.set(position.reach.marks);
    return this.takeCluster(square) && this.prove(position, square);
  }

  /** Fills `subset` with the boxes next to a region, and those next to them. */
  private takeFence(size: number): void {
    const { marks, members, subset } = this;
    const { next } = this.board;
    let end = size;
    for (let head = 0, fenceEnd = size; head < fenceEnd; head++) {
      for (let at = members[head] * 4, last = at + 4; at < last; at++) {
        if (marks[next[at]] !== HAS_BOX) continue;
        marks[next[at]] = ON_FENCE;
        members[end++] = next[at];
      }
      if (head < size) fenceEnd = end;
    }
    for (let word = 1; word < subset.length; word++) subset[word] = 0;
    for (let member = size; member < end; member++) {
      marks[members[member]] = HAS_BOX;
      subset[1 + (members[member] >> 5)] |= 1 << members[member];
    }
    this.effort.add(end * 2);
  }

  /** Fills `subset` with the boxes joined to `square` by boxes and corrals. Returns whether there was a corral. */
  private takeCluster(square: number): boolean {
    const { marks, members, subset } = this;
    const { next } = this.board;
    let hasCorral = false;
    let end = 1;
    members[0] = square;
    marks[square] = ON_FENCE;
    for (let word = 1; word < subset.length; word++) subset[word] = 0;
    subset[1 + (square >> 5)] = 1 << square;
    for (let head = 0; head < end; head++) {
      for (let at = members[head] * 4, last = at + 4; at < last; at++) {
        const other = next[at];
        if (marks[other] >= IS_WALL) continue;
        if (marks[other] === FREE) hasCorral = true;
        else subset[1 + (other >> 5)] |= 1 << other;
        marks[other] = ON_FENCE;
        members[end++] = other;
      }
    }
    this.effort.add(end);
    return hasCorral;
  }

  /** Makes `part` the boxes of `subset`. The player walks wherever it could before, and on over the other boxes' squares. */
  private takeSubset({ boxes, count, reach: before }: Position): void {
    const { part } = this;
    const { reach, occupied } = part;
    part.copy(this.subset, 0);
    reach.copy(before);
    for (let box = 0; box < count; box++) reach.marks[boxes[box]] = occupied[boxes[box]];
    for (let box = 0; box < count; box++) {
      if (reach.marks[boxes[box]] === FREE && reach.sidesOf(boxes[box]) !== 0) reach.extend(boxes[box]);
    }
  }

  /**
   * Brings the reach of `part` up to date after a push from a core. Every such push goes into a corral, or the box
   * would have been dropped, so the player's region only grows.
   */
  private followPush(push: number): void {
    const { reach } = this.part;
    reach.copy(this.parentReach);
    reach.marks[this.board.next[push]] = HAS_BOX;
    reach.extend(push >> 2);
  }

  /** Reduces `part`, whose reach is filled, to its core. Returns the core's number, or -1 if all its boxes are on goals. */
  private reduceToCore(): number {
    const { part, dead } = this;
    const { next, isGoal } = this.board;
    const { boxes, reach } = part;
    const { marks } = reach;
    part.count = readBoxes(part.key, boxes);
    for (let before = -1; before !== part.count; ) {
      before = part.count;
      for (let box = before - 1; box >= 0; box--) {
        const square = boxes[box];
        const at = square * 4;
        const across = marks[next[at]] & marks[next[at + 2]] & REACHED && !(dead[next[at]] & dead[next[at + 2]]);
        const along = marks[next[at + 1]] & marks[next[at + 3]] & REACHED && !(dead[next[at + 1]] & dead[next[at + 3]]);
        if (!across && !along) continue;
        boxes[box] = boxes[--part.count];
        part.toggle(square);
        reach.extend(square);
      }
    }
    this.effort.add(20 + (reach.count >> 1) + part.count * 2);
    if (part.allOn(isGoal)) return -1;
    part.key[0] = reach.lowest();
    const core = this.cores.add(part.key);
    if (core * FIELDS === this.facts.length) this.facts = this.effort.budget.grow(this.facts, core * FIELDS * 2);
    return core;
  }

  /** An undecided core is searched again, further, each time that its number of queries has grown fourfold. */
  private prove(position: Position, moved: number): boolean {
    this.takeSubset(position);
    let core = this.reduceToCore();
    if (core >= 0 && this.part.count > this.largestCore) core = this.keepNearest(moved);
    if (core < 0) return false;
    if (this.statusOf(core) !== UNKNOWN) return this.statusOf(core) === DEAD;
    const queries = ++this.facts[core * FIELDS + QUERIES];
    const due = (queries & (queries - 1)) === 0 && (queries & 0x55555555) !== 0;
    if (!due || queries > MOST_EXPANSIONS) return false;
    const known = this.cores.count;
    this.search(core, Math.min(FIRST_EXPANSIONS + queries * EXPANSIONS_PER_QUERY, MOST_EXPANSIONS));
    if (this.statusOf(core) !== DEAD) return false;
    if (this.learns) this.file(this.shrink(core, SHRINKING_EXPANSIONS + (this.cores.count - known) * 2));
    return true;
  }

  /** Drops from the core in `part` all but the boxes nearest a square, and reduces it again. Any box may be dropped. */
  private keepNearest(square: number): number {
    const { part, board } = this;
    const boxes = part.boxes.subarray(0, part.count);
    const byDistance = boxes.toSorted(
      (one, other) => board.squaredDistance(one, square) - board.squaredDistance(other, square),
    );
    for (const far of byDistance.subarray(this.largestCore)) part.toggle(far);
    part.refresh();
    this.effort.add(boxes.length * 4 + (part.reach.count >> 1));
    return this.reduceToCore();
  }

  private statusOf(core: number): number {
    return this.facts[core * FIELDS + STATUS];
  }

  private load(core: number): void {
    this.part.load(this.cores, core);
    this.part.refresh();
  }

  /** Takes from a dead core, one by one, the boxes without which it is still found to be dead. */
  private shrink(whole: number, limit: number): number {
    const { part } = this;
    let core = whole;
    this.load(core);
    for (const square of part.boxes.slice(0, part.count)) {
      part.load(this.cores, core);
      if (part.occupied[square] === FREE) continue;
      part.toggle(square);
      part.refresh();
      const smaller = this.reduceToCore();
      if (smaller < 0) continue;
      if (this.statusOf(smaller) === UNKNOWN) this.search(smaller, limit);
      if (this.statusOf(smaller) === DEAD) core = smaller;
    }
    return core;
  }

  /**
   * Adds a dead core to the dead groups, under each side of its boxes that lies in the player's region. A position that
   * has these boxes and the player on such a side is the core with more boxes, and so it is dead too.
   */
  private file(core: number): void {
    const { part } = this;
    this.load(core);
    if (part.count < 2 || part.count > LARGEST_PATTERN) return;
    const group = part.boxes.slice(0, part.count);
    for (const [member, square] of group.entries()) {
      const sides = part.reach.sidesOf(square);
      for (let side = 0; side < 4; side++) if (sides & (1 << side)) this.deadGroups.add(group, member, side);
    }
  }

  /** Best-first, by the fewest boxes. */
  private search(root: number, limit: number): void {
    const { part, cores, pushes } = this;
    const { next } = this.board;
    const search = ++this.searches;
    const found = [root];
    const sizes = [0];
    this.facts[root * FIELDS + LAST_SEARCH] = search;
    for (let done = 0; done < found.length; done++) {
      if (done === limit) return;
      const core = takeSmallest(found, sizes, done);
      this.load(core);
      for (let push = this.listPushes() - 1; push >= 0; push--) {
        part.load(cores, core);
        part.push(pushes[push]);
        if (this.freeze.check(part.occupied, next[pushes[push]])) continue;
        if (this.deadGroups.has(part.occupied, next[pushes[push]], (pushes[push] & 3) ^ 2)) continue;
        this.followPush(pushes[push]);
        const child = this.reduceToCore();
        const { facts } = this;
        if (child < 0 || facts[child * FIELDS + STATUS] === ALIVE) {
          for (let at = core; at !== root; at = facts[at * FIELDS + PARENT]) facts[at * FIELDS + STATUS] = ALIVE;
          facts[root * FIELDS + STATUS] = ALIVE;
          return;
        }
        if (facts[child * FIELDS + STATUS] === DEAD || facts[child * FIELDS + LAST_SEARCH] === search) continue;
        facts[child * FIELDS + LAST_SEARCH] = search;
        facts[child * FIELDS + PARENT] = core;
        found.push(child);
        sizes.push(part.count);
      }
    }
    for (const core of found) this.facts[core * FIELDS + STATUS] = DEAD;
  }

  private listPushes(): number {
    const { part, dead } = this;
    const { next } = this.board;
    this.parentReach.copy(part.reach);
    let count = 0;
    for (let box = 0; box < part.count; box++) {
      for (let push = part.boxes[box] * 4, end = push + 4; push < end; push++) {
        const to = next[push];
        if (part.reach.has(next[push ^ 2]) && part.occupied[to] === FREE && !dead[to]) this.pushes[count++] = push;
      }
    }
    this.effort.add(20 + (part.reach.count >> 1) + part.count * 2);
    return count;
  }
}

/** Swaps the newest of the smallest entries from `first` on into place `first`, and returns it. */
function takeSmallest(found: number[], sizes: number[], first: number): number {
  let best = first;
  for (let at = first + 1; at < found.length; at++) if (sizes[at] <= sizes[best]) best = at;
  const core = found[best];
  found[best] = found[first];
  sizes[best] = sizes[first];
  found[first] = core;
  return core;
}
