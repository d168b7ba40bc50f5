// Retargeting, after the d-node search of Politowski and Pohl. A search that heads for the far end of a level tends to
// pass the search that comes from there without meeting it. So a round mostly heads for a position that the other
// direction has reached, and each direction's best position becomes the next aim of the other.
import { EFFORT_PER_MS } from "../search/effort.ts";
import { luby } from "./luby.ts";
import { FAR_END, MOST_RESUMED, Pursuit } from "./pursuit.ts";
import type { Run, SearchSpace } from "./search-space.ts";
import { type Aim, RETARGET } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort that the shortest round may spend without reaching a better rank. */
const SHORT_ROUND = 6 * EFFORT_PER_MS;
/** The way back along a line is a random fraction to this power, so most aims lie near its end. */
const BACKTRACK_POWER = 3;

function chooseAim(aim: Aim, { tree, lead }: SearchSpace, shared: SharedTables): number {
  const line = tree.statesTo(lead);
  if (aim === "end" || line.length === 0 || shared.without === "aiming") return FAR_END;
  if (aim === "lead") return lead;
  return line[line.length - 1 - Math.floor(line.length * shared.random.fraction() ** BACKTRACK_POWER)];
}

/** Works in rounds of novelty search, by single pushes or pulls. */
export function* retargeting(space: SearchSpace, shared: SharedTables): Run {
  const pursuit = new Pursuit(space, shared);
  for (let round = 0; ; round++) {
    const settings = shared.draw(RETARGET, round);
    const aim = chooseAim(settings.aim, shared.oppositeOf(space), shared);
    const resumed = settings.resumes ? space.tree.statesTo(space.lead, MOST_RESUMED) : [];
    const end = yield* pursuit.run(aim, resumed, settings, luby(round) * SHORT_ROUND);
    if ("move" in end) return end;
    space.takeLead(end.best, shared.position);
    yield;
  }
}
