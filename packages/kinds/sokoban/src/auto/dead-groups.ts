// Finds the small groups of boxes that cannot reach a search space's targets even with the board to themselves. It runs
// beside the strategies and decides nothing itself: they drop each position that holds such a group.
import { advance } from "../search/effort.ts";
import { GroupTable } from "../search/groups/group-table.ts";
import { choose, eachGroup } from "../search/groups/numbering.ts";
import type { SearchSpace } from "./search-space.ts";

const MOST_BOXES = 7;
const MOST_GROUPS = 6_000_000;
/** A table and its stack may take this many bytes a group, and this part of the memory limit. */
const BYTES_PER_GROUP = 24;
const MEMORY_SHARE = 0.2;
/** Roughly what a group costs for each of its boxes, besides one walk over the floor. */
const EFFORT_PER_BOX = 6;

/** The sides of a group's boxes from which it is dead even without one of its other boxes. */
function sidesDeadAlready(smaller: GroupTable, group: Int16Array): number {
  let sides = 0;
  for (let skipped = 0; skipped < group.length; skipped++) {
    const alive = smaller.regions[smaller.numbering.numberOf(group, skipped)];
    const below = (1 << (skipped * 4)) - 1;
    sides |= ~((alive & below) | (15 << (skipped * 4)) | ((alive & ~below) << 4));
  }
  return sides;
}

/** Files a group for each region from which it is dead, unless it holds a smaller dead group. */
function file(space: SearchSpace, table: GroupTable, smaller: GroupTable | null, group: Int16Array, at: number): void {
  space.effort.add(table.size * 2);
  let dead = table.freeSides(group) & ~table.regions[at];
  if (dead === 0) return;
  const known = smaller === null ? 0 : sidesDeadAlready(smaller, group);
  while (dead & ~known) {
    const region = table.firstRegion(group, dead & ~known);
    dead &= ~region;
    if (region & known) continue;
    for (let bit = 0; bit < table.size * 4; bit++) {
      if (region & (1 << bit)) space.deadGroups.add(group, bit >> 2, bit & 3);
    }
  }
}

/** Finds all the dead pairs, then the triples, and so on while their table is affordable. */
export function* findDeadGroups(space: SearchSpace): Generator<undefined | number, null> {
  const { effort, distances } = space;
  const { board, dead, targets, liveCount } = distances;
  const mostGroups = Math.min(MOST_GROUPS, (effort.budget.limits.memoryBytes * MEMORY_SHARE) / BYTES_PER_GROUP);
  const largest = Math.min(MOST_BOXES, space.origin.length - 1);
  let smaller: GroupTable | null = null;
  for (let size = 2; size <= largest && choose(liveCount, size) <= mostGroups; size++) {
    yield choose(liveCount, size) * (EFFORT_PER_BOX * size + board.size / 4);
    // The table is filled from the targets, against the direction of the space.
    const table = new GroupTable({ board, dead, pull: !space.pull }, size, effort);
    const previous = smaller;
    // Pushes may end with the player in any region, but pulls must end where the player starts.
    const seed = (group: Int16Array): void => (space.pull ? table.seed(group, board.player) : table.seedRegions(group));
    yield* advance(effort, eachGroup(targets.toSorted(), size, seed));
    yield* advance(effort, table);
    yield* advance(
      effort,
      eachGroup(table.live, size, (group, at) => file(space, table, previous, group, at)),
    );
    space.deadGroupSize = size;
    previous?.release();
    smaller = table;
  }
  smaller?.release();
  return null;
}
