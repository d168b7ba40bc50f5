// PI-corral pruning, which narrows a position's pushes to those into one corral: a region that the player cannot enter, with
// its fence of boxes.
//
// Suppose that a box of the corral is off its goal (or, with no spare goals, a goal in it is empty), so that some fence box
// must move. Suppose too that whichever moves first can only go into the corral, and that the player can make all those pushes
// now. Any solution then holds such a push, and the pushes before it touch only squares outside, so it can be made first
// instead. That keeps the fewest pushes, but not the fewest moves.
import { DOWN, LEFT, RIGHT, UP, WORD } from "./grid";
import { EFFORT, REPORT, set } from "./scratch";
import { listPushes, Survey } from "./survey";

const NO_CORRAL: i32 = -1;

/** The scratch sets. `listPushes` has the first. */
const MEMBERS: i32 = 1;
/** The boxes that the player can push to a live square of their own region, and those whose corrals hold such a box. */
const LEAVERS: i32 = 2;
/** The boxes that have the player on one side and a corral on the other. */
const SEEDS: i32 = 3;
/** The members from which a corral grows sideways, and those from which it grows up and down. */
const GROWS_ACROSS: i32 = 4;
const GROWS_ALONG: i32 = 5;
/** The members of the corral with the fewest pushes so far. */
const BEST: i32 = 6;

/** Fills `LEAVERS` and `SEEDS`, and returns whether there is any seed. */
function findSeeds(survey: Survey): bool {
  const reach = survey.reach;
  const free = survey.free;
  let any: u64 = 0;
  survey.seal(free);
  for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
    const boxes = load<u64>(survey.boxes + at);
    const left = survey.toward(reach + at, LEFT);
    const up = survey.toward(reach + at, UP);
    const right = survey.toward(reach + at, RIGHT);
    const down = survey.toward(reach + at, DOWN);
    const leavers =
      boxes & ((left & right & survey.across(survey.live + at)) | (up & down & survey.along(survey.live + at)));
    const across = (left ^ right) & survey.toward(free + at, LEFT) & survey.toward(free + at, RIGHT);
    const along = (up ^ down) & survey.toward(free + at, UP) & survey.toward(free + at, DOWN);
    const seeds = boxes & ~leavers & (across | along);
    store<u64>(survey.scratch(LEAVERS) + at, leavers);
    store<u64>(survey.scratch(SEEDS) + at, seeds);
    any |= seeds;
  }
  survey.charge(2);
  return any !== 0;
}

/** Past a fence box, a corral takes in only what could be in the way of pushing it, so not along an axis with a wall. */
function addMembers(survey: Survey, at: usize, members: u64): void {
  const floor = survey.floor + at;
  const inner = load<u64>(survey.free + at) | ~survey.around(survey.reach + at);
  const across = inner | (survey.toward(floor, LEFT) & survey.toward(floor, RIGHT));
  const along = inner | (survey.toward(floor, UP) & survey.toward(floor, DOWN));
  store<u64>(survey.scratch(MEMBERS) + at, members);
  store<u64>(survey.scratch(GROWS_ACROSS) + at, members & across);
  store<u64>(survey.scratch(GROWS_ALONG) + at, members & along);
}

/** Grows `MEMBERS` from a box over what the player cannot enter. It gives up, and returns false, at one of the `LEAVERS`. */
function grow(survey: Survey, first: usize, seed: u64): bool {
  const members = survey.scratch(MEMBERS);
  const across = survey.scratch(GROWS_ACROSS);
  const along = survey.scratch(GROWS_ALONG);
  survey.clear(members);
  survey.clear(across);
  survey.clear(along);
  addMembers(survey, first, seed);
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    survey.seal(across);
    survey.seal(along);
    survey.charge(2);
    for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
      const before = load<u64>(members + at);
      const closed = load<u64>(survey.floor + at) & ~load<u64>(survey.reach + at);
      const gained = (survey.across(across + at) | survey.along(along + at)) & closed & ~before;
      if (gained === 0) continue;
      if (gained & load<u64>(survey.scratch(LEAVERS) + at)) return false;
      addMembers(survey, at, before | gained);
      isGrowing = true;
    }
  }
  return true;
}

function isUnfinished(survey: Survey, goalsMustFill: bool): bool {
  let wrong: u64 = 0;
  for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
    const boxes = load<u64>(survey.boxes + at);
    const goals = load<u64>(survey.goals + at);
    wrong |= load<u64>(survey.scratch(MEMBERS) + at) & (goalsMustFill ? boxes ^ goals : boxes & ~goals);
  }
  return wrong !== 0;
}

/** Lists the pushes into the corral that has the fewest, and returns their number or `NO_CORRAL`. */
export function findForcedPushes(survey: Survey, goalsMustFill: bool): i32 {
  set(REPORT, EFFORT, 0);
  if (!findSeeds(survey)) return NO_CORRAL;
  const end = survey.end;
  const seeds = survey.scratch(SEEDS);
  const members = survey.scratch(MEMBERS);
  const leavers = survey.scratch(LEAVERS);
  const best = survey.scratch(BEST);
  let fewest = NO_CORRAL;
  for (let first: usize = 0; first < end; first += WORD) {
    for (let rest = load<u64>(seeds + first); rest !== 0; rest = load<u64>(seeds + first)) {
      const seed = rest & (0 - rest);
      const isClosed = grow(survey, first, seed);
      for (let at = first; at < end; at += WORD)
        store<u64>(seeds + at, load<u64>(seeds + at) & ~load<u64>(members + at));
      if (!isClosed) store<u64>(leavers + first, load<u64>(leavers + first) | seed);
      if (!isClosed || !isUnfinished(survey, goalsMustFill)) continue;
      const pushes = listPushes(survey, members, 0);
      if (fewest !== NO_CORRAL && pushes >= fewest) continue;
      fewest = pushes;
      for (let at: usize = 0; at < end; at += WORD) store<u64>(best + at, load<u64>(members + at));
    }
  }
  return fewest > 0 ? listPushes(survey, best, 0) : fewest;
}
