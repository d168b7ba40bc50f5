// Numbers the groups of a few boxes without gaps, by the combinatorial number system, so that a table about groups is a
// plain array. A group is a list of squares in rising order.
import type { Search } from "../effort.ts";

/** The number of ways to choose `size` of `count` things. */
export function choose(count: number, size: number): number {
  let ways = 1;
  for (let chosen = 1; chosen <= size; chosen++) ways = (ways * (count - size + chosen)) / chosen;
  return count < size ? 0 : ways;
}

/** Steps to the next choice from `count` things, in the order of their numbers. Returns false after the last. */
function nextChoice(choice: Int16Array, count: number): boolean {
  for (let at = 0; at < choice.length; at++) {
    if (++choice[at] < (at + 1 < choice.length ? choice[at + 1] : count)) return true;
    choice[at] = at;
  }
  return false;
}

/** A search whose steps show `visit` each group of `size` of these rising squares, with a count of those before it. */
export function eachGroup(from: Int16Array, size: number, visit: (group: Int16Array, count: number) => void): Search {
  const choice = Int16Array.from({ length: size }, (_, at) => at);
  const group = new Int16Array(size);
  let count = 0;
  const search = {
    isLive: from.length >= size,
    step(): void {
      for (let box = 0; box < size; box++) group[box] = from[choice[box]];
      visit(group, count++);
      search.isLive = nextChoice(choice, from.length);
    },
  };
  return search;
}

/** The numbers of the groups of `size` boxes on some squares. `eachGroup` over those squares lists them in order. */
export class Numbering {
  readonly count: number;
  /** At `square * size + member`: what a box on the square adds to the number, as that member of its group. */
  private readonly terms: Int32Array;

  constructor(
    squares: Int16Array,
    private readonly size: number,
    boardSize: number,
  ) {
    this.count = choose(squares.length, size);
    this.terms = new Int32Array(boardSize * size);
    for (const [place, square] of squares.entries()) {
      for (let member = 0; member < size; member++) this.terms[square * size + member] = choose(place, member + 1);
    }
  }

  /** With `skipped`, the group has one member too many, and that one is left out. */
  numberOf(group: Int16Array, skipped = -1): number {
    const { terms, size } = this;
    let number = 0;
    for (let member = 0, at = 0; member < size; member++, at++) {
      if (at === skipped) at++;
      number += terms[group[at] * size + member];
    }
    return number;
  }
}

/** Writes a group with one member moved, in rising order, and returns that member's new place. */
export function moveMember(group: Int16Array, member: number, to: number, into: Int16Array): number {
  const size = group.length;
  let place = member;
  for (let other = 0; other < size; other++) into[other] = group[other];
  for (; place > 0 && into[place - 1] > to; place--) into[place] = into[place - 1];
  for (; place + 1 < size && into[place + 1] < to; place++) into[place] = into[place + 1];
  into[place] = to;
  return place;
}
