// Two deadlocks that the checker recognises without a search. Each test returns the boxes at fault, or null.
import type { Allowance } from "./allowance.ts";
import type { Floor, Position } from "./floor.ts";

/** What it costs to test one box for being blocked, and to follow a lone box on from one place. */
const BOX_EFFORT = 16;
const PLACE_EFFORT = 40;

/** Whether the walls and the boxes beside it leave a box no push to a square from which it could reach a goal. */
export function isBlocked(floor: Floor, box: number, hasBox: (square: number) => boolean): boolean {
  return floor.steps.every(
    (step) => !floor.hasRoomToPush(box, step) || floor.isDead(box + step) || hasBox(box + step) || hasBox(box - step),
  );
}

/** The boxes that are all blocked by the walls and each other. None of them can be the first to move in a solution. */
export function blockedBoxes(floor: Floor, boxes: readonly number[], allowance: Allowance): Set<number> {
  const frozen = new Set(boxes);
  const hasBox = (square: number): boolean => frozen.has(square);
  const doubtful = [...boxes];
  for (const box of doubtful) {
    allowance.spend(BOX_EFFORT);
    if (!hasBox(box) || isBlocked(floor, box, hasBox)) continue;
    frozen.delete(box);
    for (const step of floor.steps) if (hasBox(box + step)) doubtful.push(box + step);
  }
  return frozen;
}

/** Touching boxes that are all blocked, of which one is off its goal, and so never reaches one. */
export function frozenBoxes(floor: Floor, boxes: readonly number[], allowance: Allowance): number[] | null {
  const frozen = blockedBoxes(floor, boxes, allowance);
  const hasBox = (square: number): boolean => frozen.has(square);
  const stray = boxes.find((box) => hasBox(box) && !floor.isGoal(box));
  if (stray === undefined) return null;
  const touching = new Set([stray]);
  for (const box of touching) for (const step of floor.steps) if (hasBox(box + step)) touching.add(box + step);
  return [...touching];
}

/** A box alone on the board, and the player. */
interface Lone {
  box: number;
  player: number;
}

/** Where one push can take a lone box. It may list too much, but never too little. */
type LoneMoves = (from: Lone) => Lone[];

/** As if the player could get to any side of the box. That is cheap, and where the player is then makes no difference. */
export function looseMoves(floor: Floor): LoneMoves {
  return ({ box, player }) =>
    floor.steps.filter((step) => floor.hasRoomToPush(box, step)).map((step) => ({ box: box + step, player }));
}

export function exactMoves(floor: Floor, allowance: Allowance): LoneMoves {
  return ({ box, player }) => {
    floor.walk({ boxes: [box], player }, allowance);
    return floor.pushesOf([box]).map(({ step }) => ({ box: box + step, player: box }));
  };
}

/** Gives boxes goals of their own, one box at a time, by augmenting paths. */
class GoalMatching {
  /** Boxes are known by the squares on which they start. */
  private readonly holderOf = new Map<number, number>();
  private readonly goalOf = new Map<number, number>();

  constructor(
    private readonly floor: Floor,
    private readonly player: number,
    private readonly movesOf: LoneMoves,
    private readonly allowance: Allowance,
  ) {}

  /**
   * A box that meets a taken goal asks its holder to look for another, and so on. If no free goal turns up, this returns
   * the newcomer and all who were asked: they hold every goal that any of them can reach, and one has none.
   */
  add(newcomer: number): number[] | null {
    const { floor, player } = this;
    /** The places reached, each with a box that can get there. It is the queue too, since iteration visits what is added. */
    const reached = new Map<number, [Lone, number]>();
    const reach = (place: Lone, origin: number): void => {
      const key = place.player * floor.level.squares.length + place.box;
      if (!reached.has(key)) reached.set(key, [place, origin]);
    };
    const asked = [newcomer];
    const seekerOf = new Map<number, number>();
    reach({ box: newcomer, player }, newcomer);
    for (const [place, origin] of reached.values()) {
      this.allowance.spend(PLACE_EFFORT);
      for (const next of this.movesOf(place)) reach(next, origin);
      if (!floor.isGoal(place.box) || seekerOf.has(place.box)) continue;
      seekerOf.set(place.box, origin);
      const holder = this.holderOf.get(place.box);
      if (holder === undefined) {
        this.handOn(place.box, seekerOf);
        return null;
      }
      asked.push(holder);
      reach({ box: holder, player }, holder);
    }
    return asked;
  }

  /** Gives a free goal to the box that sought it, that box's own to the one that sought that, and so on. */
  private handOn(freeGoal: number, seekerOf: Map<number, number>): void {
    for (let goal: number | undefined = freeGoal; goal !== undefined; ) {
      const box = seekerOf.get(goal) as number;
      const givenUp: number | undefined = this.goalOf.get(box);
      this.holderOf.set(goal, box);
      this.goalOf.set(box, goal);
      goal = givenUp;
    }
  }
}

/** Boxes that can reach fewer goals than there are of them, even if each has the board to itself (Hall's condition). */
export function crowdedBoxes(
  floor: Floor,
  { boxes, player }: Position,
  movesOf: LoneMoves,
  allowance: Allowance,
): number[] | null {
  const matching = new GoalMatching(floor, player, movesOf, allowance);
  for (const box of boxes) {
    const crowded = matching.add(box);
    if (crowded !== null) return crowded;
  }
  return null;
}
