// Tests the claim that a level has no solution. Only the plain code of this folder can confirm it.
import type { Options, UnsolvableCheck } from "@solveyard/solver";
import { placeOf } from "../check.ts";
import { BOX, type Level } from "../level.ts";
import { Allowance } from "./allowance.ts";
import { findCore, shrinkCore } from "./core.ts";
import { after, Floor, type Position, type Push } from "./floor.ts";
import { findRefutation } from "./refute.ts";
import type { Deadlock } from "./search.ts";

/** Most levels are settled by a short look, before `auto` is asked for a solution. The long one takes about a second. */
const SHORT_LOOK = 2_000_000;
const LONG_LOOK = 60_000_000;
const SHRINKING = 20_000_000;
const MOST_NAMED = 6;

function namesOf(level: Level, boxes: readonly number[]): string {
  const names = boxes.slice(0, MOST_NAMED).map((box) => placeOf(level, box));
  const last = boxes.length > MOST_NAMED ? `${boxes.length - MOST_NAMED} more` : names.pop();
  return `the boxes in ${names.join("; ")}${names.length > 1 ? ";" : ""} and ${last}`;
}

function explain(level: Level, { boxes, cause }: Deadlock, boxCount: number): string {
  const count = boxes.length;
  if (count === 1) return `the box in ${placeOf(level, boxes[0])} can reach no goal`;
  const names = namesOf(level, boxes);
  if (cause === "frozen") return `${names} block each other, so that none of them can be pushed towards a goal`;
  if (cause === "crowded") return `${names} can reach only ${count - 1} goal${count > 2 ? "s" : ""} between them`;
  if (cause === "unfillable")
    return "every goal needs a box, and there is no order in which pushes could fill them all";
  if (count === boxCount) return "the whole level was searched, and no pushes bring every box to a goal";
  return `${names} block each other: they cannot all reach goals, even with no other box on the board`;
}

function confirmed({ width }: Level, boxes: readonly number[], message: string): UnsolvableCheck {
  return { finding: "confirmed", message, core: boxes.map((box) => [Math.floor(box / width), box % width]) };
}

function refuted(floor: Floor, start: Position, pushes: Push[]): UnsolvableCheck {
  // The search has paid for each of these walks already.
  return { finding: "refuted", solution: floor.lurdOf(start, pushes, new Allowance(Infinity)) };
}

function checkOrdinary(floor: Floor, start: Position, allowance: Allowance): UnsolvableCheck | null {
  const finding = findCore(floor, start, allowance);
  if (finding === null) return null;
  if ("pushes" in finding) return refuted(floor, start, finding.pushes);
  const core = shrinkCore(floor, finding, start.player, new Allowance(SHRINKING, allowance.onProgress));
  return confirmed(floor.level, core.boxes, explain(floor.level, core, start.boxes.length));
}

/**
 * A level that starts solved, where a push is demanded, is dead if it is so after every first push. No subset of its
 * boxes proves that, since a solution might leave just those alone, so the core is all of them.
 */
function checkCircular(floor: Floor, start: Position, allowance: Allowance): UnsolvableCheck | null {
  floor.walk(start, allowance);
  for (const push of floor.pushesOf(start.boxes)) {
    allowance.spend(start.boxes.length);
    const finding = findCore(floor, after(start, push), allowance);
    if (finding === null) return null;
    if ("pushes" in finding) return refuted(floor, start, [push, ...finding.pushes]);
  }
  const message = "circular=true demands at least one push, and no pushes bring every box back to a goal";
  return confirmed(floor.level, start.boxes, message);
}

export function checkUnsolvable(
  level: Level,
  options: Options,
  onProgress?: () => void,
  brief = false,
): UnsolvableCheck {
  const floor = new Floor(level);
  const boxes = [...level.squares.keys()].filter((square) => level.squares[square] & BOX);
  const check = options.circular === true && !level.squares.includes(BOX) ? checkCircular : checkOrdinary;
  const look = (effort: number): UnsolvableCheck | null =>
    new Allowance(effort, onProgress).share(effort, (allowance) =>
      check(floor, { boxes, player: level.player }, allowance),
    );
  const early = look(SHORT_LOOK);
  if (early !== null || brief) return early ?? { finding: "unknown" };
  const solution = findRefutation(level, options, onProgress);
  if (solution !== null) return { finding: "refuted", solution };
  return look(LONG_LOOK) ?? { finding: "unknown" };
}
