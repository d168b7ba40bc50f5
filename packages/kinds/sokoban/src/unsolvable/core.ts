// Finds a core: a few boxes that cannot be solved even alone. With all the goals kept, a solution of a level is also
// one of any subset of its boxes, so a core proves the whole level dead. Its search is far smaller than the level's.
import type { Allowance } from "./allowance.ts";
import type { Floor, Position } from "./floor.ts";
import { type Deadlock, inOrder, type Solution, settle } from "./search.ts";

/** The whole position is searched for this part of the effort first, and for all that the groups leave over last. */
const FIRST_SHARE = 1 / 16;
const GROUPS_SHARE = 1 / 2;
/** No one group may take more than this part of the groups' effort. */
const ONE_GROUP_SHARE = 1 / 8;
const LARGEST_GROUP = 8;
/** Two boxes that are far apart are a less likely core than this many neighbours. */
const FAR_PAIRS_AFTER = 4;
/** Nor may the attempt to leave one box out of a core take more than this part of what is left. */
const ONE_BOX_SHARE = 1 / 3;
const SORTING_EFFORT = 20;

/** The likely cores, small ones first: each box with its nearest neighbours, and any two boxes. */
function* groupsOf({ level }: Floor, boxes: readonly number[], allowance: Allowance): Generator<number[]> {
  const { width } = level;
  const apart = (one: number, other: number): number =>
    Math.hypot((one % width) - (other % width), Math.floor(one / width) - Math.floor(other / width));
  for (let size = 1; size <= Math.min(LARGEST_GROUP, boxes.length - 1); size++) {
    for (const box of boxes) {
      allowance.spend(boxes.length * SORTING_EFFORT);
      const byDistance = boxes.map((other) => ({ other, distance: apart(box, other) }));
      byDistance.sort((first, second) => first.distance - second.distance);
      yield inOrder(byDistance.slice(0, size).map(({ other }) => other));
    }
    if (size !== FAR_PAIRS_AFTER) continue;
    for (const [at, box] of boxes.entries()) for (const other of boxes.slice(at + 1)) yield [box, other];
  }
}

function deadGroupOf(floor: Floor, { boxes, player }: Position, allowance: Allowance): Deadlock | null {
  const most = allowance.left * ONE_GROUP_SHARE;
  const tried = new Set<string>();
  for (const group of groupsOf(floor, boxes, allowance)) {
    allowance.spend(SORTING_EFFORT);
    if (tried.has(group.join())) continue;
    tried.add(group.join());
    const finding = allowance.share(most, (part) => settle(floor, { boxes: group, player }, part));
    if (finding !== null && "cause" in finding) return finding;
  }
  return null;
}

/** Some boxes that are dead, a solution of the whole position, or null if the effort runs out. */
export function findCore(floor: Floor, position: Position, allowance: Allowance): Deadlock | Solution | null {
  const settleAll = (part: Allowance): Deadlock | Solution => settle(floor, position, part);
  return (
    allowance.share(allowance.left * FIRST_SHARE, settleAll) ??
    allowance.share(allowance.left * GROUPS_SHARE, (part) => deadGroupOf(floor, position, part)) ??
    allowance.share(Infinity, settleAll)
  );
}

/**
 * Leaves out each box without which the rest are still found dead. One pass is enough: if the rest can be solved
 * without some box, so can every part of them.
 */
export function shrinkCore(floor: Floor, found: Deadlock, player: number, allowance: Allowance): Deadlock {
  let core = found;
  for (const box of found.boxes) {
    if (core.boxes.length === 1 || !core.boxes.includes(box)) continue;
    const finding = allowance.share(allowance.left * ONE_BOX_SHARE, (part) => {
      part.spend(core.boxes.length);
      return settle(floor, { boxes: core.boxes.filter((other) => other !== box), player }, part);
    });
    if (finding !== null && "cause" in finding) core = finding;
  }
  return core;
}
