// Says when the search restarts, and in which mode it runs. It alternates between two, after Chanseok Oh. The stable
// mode seldom restarts, and suits finding models. The focused mode restarts as soon as its clauses get worse, as Glucose
// does, and suits refutations.

/** In the stable mode, the gaps between restarts are the Luby sequence times this many conflicts. */
const LUBY_UNIT = 1024;
const MODEL_LUBY_UNIT = 100;
/** The search starts stable. After that, the nth turn of each mode lasts about n times its number of ticks. */
const FIRST_TICKS = 2_000_000;
const FOCUSED_TICKS = 2_000_000;
const STABLE_TICKS = 1_000_000;
/** The two moving averages of glue span about this many conflicts. */
const FAST_WINDOW = 32;
const SLOW_WINDOW = 8192;
const RESTART_MARGIN = 1.1;
const MIN_RESTART_GAP = 4;
/** The search learns well while at least this part of its recent clauses have no more than this glue. */
const MIN_GOOD_PART = 0.05;
const GOOD_GLUE = 4;
/** With less than that but at least this part, the focused mode still has a turn each time that the effort has doubled. */
const MIN_FAIR_PART = 0.02;

export let isStable = true;
export let restarts: i64 = 0;
let conflicts: i64 = 0;
let lastRestart: i64 = 0;
let stableRestarts = 0;
let stableGap: i64 = LUBY_UNIT;
let switches = 0;
let seeksModels = false;
let favoursFocus = false;
let switchAt: i64 = FIRST_TICKS;
let fastGlue = 0.0;
export let slowGlue = 0.0;
export let goodPart = 0.0;

/** The nth term, from 1, of 1, 1, 2, 1, 1, 2, 4, 1, … */
function luby(nth: i32): i32 {
  const power = 1 << (31 - clz(nth));
  return nth === 2 * power - 1 ? power : luby(nth - power + 1);
}

export function stayStable(): void {
  switchAt = i64.MAX_VALUE;
}

/** Suits a caller that gives up on hard refutations. The search restarts often, and always returns to its target. */
export function seekModels(): void {
  stayStable();
  seeksModels = true;
  stableGap = MODEL_LUBY_UNIT;
}

/** The search leaves the stable mode as soon as it learns well, and returns only while it does not. */
export function favourFocus(): void {
  favoursFocus = true;
  switchAt = FIRST_TICKS >> 3;
}

/**
 * It is false on counting arguments and random formulas. That search is mostly backtracking, which a restart sets
 * back, so it keeps to the stable mode.
 */
export function learnsWell(): bool {
  return goodPart >= MIN_GOOD_PART;
}

/** Whether decisions follow the target phases. */
export function followsTarget(): bool {
  return isStable && (seeksModels || learnsWell());
}

export function noteConflict(glue: i32): void {
  const count = f64(++conflicts);
  goodPart += (f64(glue <= GOOD_GLUE) - goodPart) / min(count, SLOW_WINDOW);
  fastGlue += (glue - fastGlue) / min(count, FAST_WINDOW);
  slowGlue += (glue - slowGlue) / min(count, SLOW_WINDOW);
}

export function isDue(ticks: i64): bool {
  if (isSwitchDue(ticks)) return true;
  const gap = conflicts - lastRestart;
  if (isStable) return gap >= stableGap;
  return gap >= MIN_RESTART_GAP && fastGlue > RESTART_MARGIN * slowGlue;
}

/** May switch the mode. */
export function noteRestart(ticks: i64): void {
  restarts++;
  lastRestart = conflicts;
  if (isStable) stableGap = i64(seeksModels ? MODEL_LUBY_UNIT : LUBY_UNIT) * luby(++stableRestarts + 1);
  if (!isSwitchDue(ticks)) return;
  isStable = !isStable;
  switchAt = ticks + i64(isStable ? STABLE_TICKS : FOCUSED_TICKS) * (1 + (++switches >> 1));
}

function isSwitchDue(ticks: i64): bool {
  if (ticks < switchAt) return false;
  if (!isStable) return !(favoursFocus && learnsWell());
  return learnsWell() || (goodPart >= MIN_FAIR_PART && ticks >= 2 * switchAt);
}
