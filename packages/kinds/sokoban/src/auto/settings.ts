// The settings that the rounds of the strategies choose from.
//
// No setting is best on all levels, and a search that succeeds at all tends to succeed soon. So many short searches of
// different settings beat one long search, and each round draws its settings from a list of choices.
import type { Random } from "@solveyard/solver";
import type { AimSettings } from "./aim-guide.ts";
import type { SearchStyle } from "./feature-search.ts";
import type { NoveltyStyle } from "./novelty-search.ts";
import type { Part } from "./parts.ts";
import { ALL_ADVISORS, DOORS, GREEDY, type GuideSettings, OUT_OF_PLAN, PROGRESS, REGIONS } from "./plan-guide.ts";
import type { UnpackSettings } from "./plan-search.ts";

/** The choices for each setting. The first round takes the first, and one that is listed twice is twice as likely. */
export type Choices<Settings> = { readonly [Name in keyof Settings]: readonly Settings[Name][] };

/** The setting that a part is switched off by. */
const SWITCHES: Partial<Record<Part, string>> = {
  resuming: "resumes",
  novelty: "novelty",
  revisits: "revisit",
  locality: "jump",
  inertia: "inertia",
  noise: "noise",
  "shut-out": "shutOut",
  "line-tests": "testsLines",
  regions: "regions",
  doors: "doors",
  "out-of-plan": "outOfPlan",
  "closed-gaps": "closedGaps",
};

/** These features also make cells and have advisors. */
const FEATURE_BITS: Partial<Record<Part, number>> = { regions: REGIONS, doors: DOORS, "out-of-plan": OUT_OF_PLAN };

/** The first round takes the first choice for everything. */
export function draw<Settings>(choices: Choices<Settings>, round: number, random: Random, without: Part): Settings {
  // A copy of the choices keeps the engine's fast layout, which an object that is built up name by name would lose.
  const settings: Record<string, unknown> = { ...choices };
  for (const name in choices) settings[name] = choices[name][round === 0 ? 0 : random.below(choices[name].length)];
  const off = SWITCHES[without];
  if (off !== undefined && off in settings) settings[off] = 0;
  for (const name of ["cells", "advisors"]) {
    if (name in settings) settings[name] = Number(settings[name]) & ~(FEATURE_BITS[without] ?? 0);
  }
  return settings as Settings;
}

/** Makes a packing plan. */
export const UNPACK: Choices<UnpackSettings> = {
  depth: [0, 0, 1],
  longPull: [3, 3, 0],
  wedged: [0, 0, 1e5],
  parkFar: [4, 4, 4, -4],
  noise: [0.5, 0.5, 10],
  closedGaps: [0, 30, 300],
  farEnough: [6, 6, 6, 2, 10],
  nearestExit: [false, true],
  anyGroup: [false, false, false, true],
};

/** Follows a packing plan: progress comes first, and then an open board. */
export const PACK: Choices<GuideSettings & SearchStyle> = {
  progress: [1e10],
  regions: [1e8, 1e8, 1e8, 2e10],
  doors: [0, 1e6],
  outOfPlan: [1e4],
  closedGaps: [100, 100, 1, 1e5],
  noise: [50, 50, 0.5, 500],
  cells: [
    PROGRESS | REGIONS | OUT_OF_PLAN,
    PROGRESS | REGIONS | OUT_OF_PLAN,
    PROGRESS | REGIONS,
    PROGRESS | REGIONS | DOORS,
  ],
  advisors: [GREEDY, GREEDY, ALL_ADVISORS, ALL_ADVISORS & ~GREEDY],
  horizon: [true, true, false],
  strict: [true, true, false],
  narrow: [true],
  focus: [30, 30, 8, 4],
  inherit: [true, true, false],
  penalty: [1, 1, 0],
  widening: [1, 1, 0],
  novelty: [1],
};

/** The far end of the level, the lead of the other direction, or a position on the way to that lead. */
export type Aim = "end" | "lead" | "line";

interface RoundSettings {
  aim: Aim;
  /** Whether the round goes on from the line to its own direction's lead, besides starting anew. */
  resumes: boolean;
}

/** Heads for a position by single pushes or pulls. */
export const RETARGET: Choices<RoundSettings & AimSettings & NoveltyStyle> = {
  aim: ["end", "lead", "lead", "lead", "lead", "lead", "line", "line", "line", "line"],
  resumes: [false, true, true],
  distance: [1, 2, 3, 4],
  misplaced: [2, 4, 6, 10],
  regions: [2, 1, 4, 8],
  novelty: [2, 1, 4, 6],
  revisit: [0, 3, 8],
  shutOut: [0, 1, 2],
  noise: [1, 2, 4],
  nearby: [5, 3, 8],
  jump: [2, 0, 4, 8],
  inertia: [1, 0, 3],
  testsLines: [true],
};

/** How a round of `repair` takes moves out of its lines. */
export interface RuinSettings {
  /** Which lines: 0 is the forward one, and 1 the backward one. */
  sides: readonly number[];
  /** A move goes if it starts or ends nearer than this to the chosen square. */
  radius: number;
  /** Whether all moves stay up to a random point of the line. */
  sparesOpening: boolean;
  /** Whether the direction that searches first also drops all of its line after a random point. */
  backtracks: boolean;
}

export const RUIN: Choices<RuinSettings> = {
  sides: [[], [0], [1], [0, 1], [0, 1]],
  radius: [3, 2, 4, 5, 7],
  sparesOpening: [false, false, true],
  backtracks: [false, false, true],
};
