import { ChangeList, MEASURES, type Measure } from "@solveyard/contracts";
import { type ComparedRun, exploredDecides, type Setting, timeDecides } from "./setting.ts";
import { isAnswered, isHole, type Standing } from "./standing.ts";
import { JITTER, NOTABLE_EXPLORED } from "./thresholds.ts";

/** A set of lists, one bit each. */
export type Changes = number;

export const IN = Object.fromEntries(ChangeList.options.map((list, bit) => [list, 1 << bit])) as Record<
  ChangeList,
  Changes
>;

export function listsOf(changes: Changes): ChangeList[] {
  return ChangeList.options.filter((list) => changes & IN[list]);
}

/**
 * Which claim of one run the other's solution disproves, if any. Solutions are checked, so it is always the claim that
 * is wrong, whichever run came later.
 */
export function refutedClaim(claimant: Standing, witness: Standing): "unsolvable" | Measure | null {
  if (claimant.everUnsolvable && witness.everSolved) return "unsolvable";
  const measure = claimant.optimal;
  return measure && (witness[measure] ?? Infinity) < (claimant[measure] ?? 0) ? measure : null;
}

function startsSolved(standing: Standing): boolean {
  return standing.status === "solved" && standing.moves === 0;
}

/** Whether chance explains that only `winner` answered. */
function isNoise(setting: Setting, winner: Standing, loser: Standing, [won, lost]: ComparedRun[]): boolean {
  if (setting.identical) return true;
  if (loser.limit !== "time") return false;
  // Less time was somebody's choice, and what it costs is a finding.
  if (lost.timeLimitMs < won.timeLimitMs) return false;
  if (setting.sameSearch || winner.wavers || loser.wavers) return true;
  const factor = setting.likeMachines ? JITTER.factor : JITTER.unlikeMachinesFactor;
  return (winner.cpuMs ?? 0) * factor + JITTER.ms > lost.timeLimitMs;
}

function lengthChanges(setting: Setting, base: Standing, head: Standing): Changes {
  let changes = 0;
  for (const measure of MEASURES) {
    const before = base[measure];
    const after = head[measure];
    if (before !== null && after !== null && before !== after) changes |= after > before ? IN.longer : IN.shorter;
  }
  // Longer in one measure and shorter in another is a trade.
  return changes === IN.longer && !setting.sameSearch ? changes | IN.regressions : changes;
}

function exploredChanges(setting: Setting, before: number | null, after: number | null): Changes {
  if (before === null || after === null || before === after) return 0;
  if (after < before) return IN["fewer-explored"];
  const notable = after >= before * NOTABLE_EXPLORED.factor && after - before >= NOTABLE_EXPLORED.states;
  return IN["more-explored"] | (notable && exploredDecides(setting) ? IN.regressions : 0);
}

function timeChanges(setting: Setting, before: number, after: number): Changes {
  if (setting.sameSearch) return 0;
  if (after > before * JITTER.factor + JITTER.ms) return IN.slower | (timeDecides(setting) ? IN.regressions : 0);
  return before > after * JITTER.factor + JITTER.ms ? IN.faster : 0;
}

function outcomeChanges(setting: Setting, base: Standing, head: Standing): Changes {
  if (isHole(base) || isHole(head)) {
    return IN.holes | (head.status === "error" && !isHole(base) ? IN.regressions : 0);
  }
  if (isAnswered(base) !== isAnswered(head)) {
    if (isAnswered(head)) return isNoise(setting, head, base, [setting.head, setting.base]) ? IN.noise : IN.gained;
    return isNoise(setting, base, head, [setting.base, setting.head]) ? IN.noise : IN.lost | IN.regressions;
  }
  if (!bothAnswered(base, head)) return 0;
  return (
    lengthChanges(setting, base, head) |
    exploredChanges(setting, base.explored, head.explored) |
    timeChanges(setting, base.cpuMs ?? 0, head.cpuMs ?? 0)
  );
}

/** Only then do their lengths, states and times measure the same task. */
export function bothAnswered(base: Standing, head: Standing): boolean {
  return isAnswered(base) && base.status === head.status;
}

/** The lists that a puzzle belongs in. */
export function classify(setting: Setting, base: Standing | null, head: Standing | null): Changes {
  if (!base) return IN["only-head"];
  if (!head) return IN["only-base"];
  if (!setting.sameRules && (startsSolved(base) || startsSolved(head))) return IN.common | IN.incomparable;
  let changes = IN.common | outcomeChanges(setting, base, head);
  if (refutedClaim(head, base)) changes |= IN.contradictions | IN.regressions;
  if (refutedClaim(base, head)) changes |= IN.contradictions;
  return changes;
}
