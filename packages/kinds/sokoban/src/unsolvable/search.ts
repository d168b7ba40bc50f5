// The checker's own search, which settles whether some boxes can all be pushed to goals. It tries every push from every
// position, but for those that leave a box on a dead square or frozen off its goal.
import type { Allowance } from "./allowance.ts";
import { crowdedBoxes, exactMoves, frozenBoxes, isBlocked, looseMoves } from "./deadlocks.ts";
import { after, type Floor, type Position, type Push } from "./floor.ts";
import { hasUnfillableGoal } from "./unfillable.ts";

/** Boxes that cannot be solved even alone, in rising order, and how that is known. */
export interface Deadlock {
  boxes: readonly number[];
  cause: "frozen" | "crowded" | "unfillable" | "searched";
}

export interface Solution {
  pushes: Push[];
}

/** A position that has been expanded, and the way to it. */
interface Visit {
  position: Position;
  way: Way | null;
}

interface Way {
  from: Visit;
  push: Push;
}

/** The effort of keeping a visit and a way, which thereby bounds the memory. A visit's boxes cost extra. */
const VISIT_EFFORT = 120;
const BOX_EFFORT = 8;
const WAY_EFFORT = 40;
/** Positions that are at least this far from the goals share one rank. */
const LAST_RANK = 4095;
/** On a large board, no test may keep the search from its turn. */
const TEST_SHARE = 1 / 3;

/** Best-first by the boxes' distances to the goals. The order only finds a solution sooner: nothing is dropped for it. */
class Search {
  private readonly seen = new Set<string>();
  /** By rank, the pushes that are still to be tried. No list below `lowest` has one. */
  private readonly open: Way[][] = [];
  private lowest = LAST_RANK;
  private waiting = 0;

  constructor(
    private readonly floor: Floor,
    private readonly allowance: Allowance,
  ) {}

  /** Null if there is no solution. */
  run(start: Position): Solution | null {
    for (let visit: Visit | null = { position: start, way: null }; visit !== null; visit = this.next()) {
      if (visit.position.boxes.every((box) => this.floor.isGoal(box))) return { pushes: pushesTo(visit) };
      if (!this.freezes(visit)) this.expand(visit);
    }
    return null;
  }

  private next(): Visit | null {
    if (this.waiting === 0) return null;
    for (; ; this.lowest++) {
      this.allowance.spend(1);
      const way = this.open[this.lowest]?.pop();
      if (way === undefined) continue;
      this.waiting--;
      this.allowance.spend(way.from.position.boxes.length * 2);
      return { position: after(way.from.position, way.push), way };
    }
  }

  /** Only a push that leaves its box blocked can freeze anything. */
  private freezes({ position: { boxes }, way }: Visit): boolean {
    if (way === null || !isBlocked(this.floor, way.push.box + way.push.step, (at) => boxes.includes(at))) return false;
    return frozenBoxes(this.floor, boxes, this.allowance) !== null;
  }

  private expand(from: Visit): void {
    const { floor, allowance } = this;
    const { boxes } = from.position;
    const key = String.fromCharCode(floor.walk(from.position, allowance), ...boxes);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const pushes = floor.pushesOf(boxes);
    allowance.spend(VISIT_EFFORT + boxes.length * BOX_EFFORT + pushes.length * WAY_EFFORT);
    const distance = boxes.reduce((sum, box) => sum + floor.distances[box], 0);
    for (const push of pushes) {
      const rank = Math.min(distance - floor.distances[push.box] + floor.distances[push.box + push.step], LAST_RANK);
      this.open[rank] ??= [];
      this.open[rank].push({ from, push });
      this.lowest = Math.min(this.lowest, rank);
    }
    this.waiting += pushes.length;
  }
}

function pushesTo(visit: Visit): Push[] {
  const pushes: Push[] = [];
  for (let { way } = visit; way !== null; way = way.from.way) pushes.push(way.push);
  return pushes.reverse();
}

export function inOrder(boxes: readonly number[]): number[] {
  return boxes.toSorted((one, other) => one - other);
}

/** The position's boxes must be in rising order. */
export function settle(floor: Floor, position: Position, allowance: Allowance): Deadlock | Solution {
  const { boxes } = position;
  const lost = boxes.find((box) => floor.isDead(box));
  if (lost !== undefined) return { boxes: [lost], cause: "crowded" };
  const frozen = frozenBoxes(floor, boxes, allowance);
  if (frozen !== null) return { boxes: inOrder(frozen), cause: "frozen" };
  const crowded =
    allowance.share(allowance.left * TEST_SHARE, (part) => crowdedBoxes(floor, position, looseMoves(floor), part)) ??
    allowance.share(allowance.left * TEST_SHARE, (part) =>
      crowdedBoxes(floor, position, exactMoves(floor, part), part),
    );
  if (crowded !== null) return { boxes: inOrder(crowded), cause: "crowded" };
  if (allowance.share(allowance.left * TEST_SHARE, (part) => hasUnfillableGoal(floor, position, part))) {
    return { boxes, cause: "unfillable" };
  }
  return new Search(floor, allowance).run(position) ?? { boxes, cause: "searched" };
}
