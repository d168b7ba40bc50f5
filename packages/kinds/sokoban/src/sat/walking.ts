// Encodes where the player can walk between two pushes, as reachability in a graph.
import type { Budget } from "@solveyard/solver";
import type { Board } from "../search/board.ts";
import { ALWAYS, type Circuit, NEVER } from "./circuit.ts";

/** A place, with the neighbours that it has left when its turn comes to be eliminated. */
interface Elimination {
  place: number;
  later: number[];
}

/** Numbers the places: each square that may hold a box is one, and so is each connected patch of the others. */
function findPlaces({ size, next }: Board, boxes: number[]): { placeOf: number[]; count: number } {
  const placeOf = new Array<number>(size).fill(-1);
  let count = 0;
  for (let first = 0; first < size; first++) {
    if (placeOf[first] >= 0) continue;
    placeOf[first] = count;
    const patch = boxes[first] === NEVER ? [first] : [];
    for (const square of patch) {
      for (const other of next.subarray(square * 4, square * 4 + 4)) {
        if (other === size || boxes[other] !== NEVER || placeOf[other] >= 0) continue;
        placeOf[other] = count;
        patch.push(other);
      }
    }
    count++;
  }
  return { placeOf, count };
}

/** Removes the place with the fewest neighbours and links those to each other, until none is left. */
function eliminate(adjacent: number[][], budget: Budget): Elimination[] {
  const neighbours = adjacent.map((places) => new Set(places));
  const left = new Set(adjacent.keys());
  const order: Elimination[] = [];
  while (left.size > 0) {
    let place = -1;
    for (const other of left) if (place < 0 || neighbours[other].size < neighbours[place].size) place = other;
    const later = [...neighbours[place]];
    for (const first of later) {
      neighbours[first].delete(place);
      for (const second of later) if (first !== second) neighbours[first].add(second);
    }
    left.delete(place);
    order.push({ place, later });
    budget.work((left.size + later.length ** 2) >> 2);
  }
  return order;
}

/**
 * Encodes which squares the player can walk to. "A square is reached if a neighbour is" would let a ring of squares
 * vouch for itself. So the floor's graph is solved by vertex elimination, as a system of equations would be: every
 * gate depends on earlier gates alone, and unit propagation works out the region once the boxes and player are known.
 */
export class Walking {
  private readonly placeOf: number[];
  private readonly adjacent: number[][];
  private readonly order: Elimination[];

  /** Serves each step at which the squares that are `NEVER` in `boxes` hold no box. */
  constructor(
    board: Board,
    boxes: number[],
    private readonly circuit: Circuit,
    private readonly budget: Budget,
  ) {
    const { placeOf, count } = findPlaces(board, boxes);
    const adjacent = Array.from({ length: count }, () => new Set<number>());
    for (const [square, place] of placeOf.entries()) {
      for (const other of board.next.subarray(square * 4, square * 4 + 4)) {
        if (other !== board.wall && placeOf[other] !== place) adjacent[place].add(placeOf[other]);
      }
    }
    this.placeOf = placeOf;
    this.adjacent = adjacent.map((places) => [...places]);
    this.order = eliminate(this.adjacent, budget);
  }

  /** Takes, by square, the literals for a box and for the player. Gives those for being within the player's reach. */
  region(boxes: number[], player: number[]): number[] {
    const { circuit, placeOf } = this;
    const free: number[] = this.adjacent.map(() => ALWAYS);
    const arrivals: number[][] = this.adjacent.map(() => []);
    for (const [square, place] of placeOf.entries()) {
      free[place] = -boxes[square];
      arrivals[place].push(player[square]);
    }
    const links = this.links(free);
    const reached = free.map(() => NEVER);
    // Any walk climbs along links to its latest place in the order, and then descends along links.
    for (const { place, later } of this.order) {
      reached[place] = circuit.or(arrivals[place]);
      for (const [at, other] of later.entries()) {
        arrivals[other].push(circuit.and([reached[place], links[place][at], free[other]]));
      }
    }
    for (const { place, later } of this.order.toReversed()) {
      const descents = later.map((other, at) => circuit.and([reached[other], links[place][at], free[place]]));
      reached[place] = circuit.or([reached[place], ...descents]);
    }
    return placeOf.map((place) => reached[place]);
  }

  /** By place and later neighbour: whether the two touch, or are joined by free places that come before both. */
  private links(free: number[]): number[][] {
    const { circuit, adjacent } = this;
    const ways = new Map<number, number[]>();
    const waysBetween = (first: number, second: number): number[] => {
      const key = Math.min(first, second) * adjacent.length + Math.max(first, second);
      if (!ways.has(key)) ways.set(key, []);
      return ways.get(key) as number[];
    };
    const links: number[][] = adjacent.map(() => []);
    for (const { place, later } of this.order) {
      this.budget.work(later.length ** 2);
      const own = later.map((other) =>
        adjacent[place].includes(other) ? ALWAYS : circuit.or(waysBetween(place, other)),
      );
      links[place] = own;
      for (const [at, other] of later.entries()) {
        for (let before = 0; before < at; before++) {
          if (adjacent[other].includes(later[before])) continue;
          waysBetween(other, later[before]).push(circuit.and([own[at], free[place], own[before]]));
        }
      }
    }
    return links;
  }
}
