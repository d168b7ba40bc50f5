// Which small groups of boxes can occur in a solution. Leave any boxes out of a solution, and what remains takes some
// starting boxes to some goals. So a group is viable, with the player in some region, only if it can be pushed there
// from a part of the start and on from there to a part of the goals.
import type { Board } from "../board.ts";
import { type Effort, finish } from "../effort.ts";
import { GroupTable } from "./group-table.ts";
import { eachGroup } from "./numbering.ts";
import type { Patterns } from "./patterns.ts";

export interface ViabilityRules {
  board: Board;
  /** 1 for `board.wall` and for each square on which no solution has a box. */
  dead: Uint8Array;
  /** The squares on which the player may start, and those on which a solution may end, if not all. */
  starts: readonly number[];
  endings?: readonly number[];
  /** The pushes and pulls that smaller groups have shown to be fatal. */
  pushes?: Patterns;
  pulls?: Patterns;
}

/** A group is viable in the regions that both tables hold. They number their groups alike. */
export interface ViableGroups {
  fromStart: GroupTable;
  toGoals: GroupTable;
}

export function findViableGroups(rules: ViabilityRules, size: number, effort: Effort): ViableGroups {
  const { board, dead, starts, endings } = rules;
  const [boxes, goals] = [board.boxes, board.goals].map((squares) => squares.filter((square) => !dead[square]));
  const fromStart = new GroupTable({ board, dead, pull: false, forbidden: rules.pushes }, size, effort);
  finish(eachGroup(boxes, size, (group) => fromStart.seedRegions(group, starts)));
  finish(fromStart);
  const toGoals = new GroupTable({ board, dead, pull: true, forbidden: rules.pulls }, size, effort);
  finish(eachGroup(goals, size, (group) => toGoals.seedRegions(group, endings)));
  finish(toGoals);
  return { fromStart, toGoals };
}
