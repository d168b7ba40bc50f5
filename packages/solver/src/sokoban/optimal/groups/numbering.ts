/** Numbers the groups of `size` boxes on some squares from 0, in the combinatorial number system. */
export class Numbering {
  readonly count: number;
  /** By square, its place in `squares`, or -1. */
  readonly placeOf: Int16Array;
  /** At `member * squares.length + place`: the ways to choose `member + 1` of `place` things. */
  private readonly ways: Int32Array;

  /** `squares` is in rising order, as is every group. */
  constructor(
    readonly squares: Int16Array,
    readonly size: number,
    boardSize: number,
  ) {
    const places = squares.length;
    this.count = choose(places, size);
    this.placeOf = new Int16Array(boardSize + 1).fill(-1);
    this.ways = new Int32Array(size * places);
    for (let place = 0; place < places; place++) {
      this.placeOf[squares[place]] = place;
      for (let member = 0; member < size; member++) this.ways[member * places + place] = choose(place, member + 1);
    }
  }

  /** Writes the squares of a group. */
  read(number: number, group: Int16Array): void {
    const { ways, squares } = this;
    for (let member = this.size - 1, place = squares.length - 1, rest = number; member >= 0; member--, place--) {
      const row = member * squares.length;
      while (ways[row + place] > rest) place--;
      rest -= ways[row + place];
      group[member] = squares[place];
    }
  }

  /** The number of a group in which one member has gone to another square, or to its own. */
  numberAfter(group: Int16Array, moved: number, to: number): number {
    const { ways, placeOf, size } = this;
    const places = this.squares.length;
    let number = 0;
    let below = 0;
    for (let member = 0, kept = 0; member < size; member++) {
      if (member === moved) continue;
      const isAbove = (to - group[member]) >>> 31;
      number += ways[(kept++ + isAbove) * places + placeOf[group[member]]];
      below += 1 - isAbove;
    }
    return number + ways[below * places + placeOf[to]];
  }

  /** The numbers of all groups on these squares, which are in rising order. */
  *within(squares: Iterable<number>): Iterable<number> {
    const chosen = Int16Array.from(squares).filter((square) => this.placeOf[square] >= 0);
    const inner = new Numbering(chosen, this.size, this.placeOf.length);
    const group = new Int16Array(this.size);
    for (let number = 0; number < inner.count; number++) {
      inner.read(number, group);
      yield this.numberAfter(group, 0, group[0]);
    }
  }
}

export function choose(things: number, chosen: number): number {
  let ways = 1;
  for (let taken = 0; taken < chosen && ways > 0; taken++) ways = (ways * (things - taken)) / (taken + 1);
  return ways;
}
