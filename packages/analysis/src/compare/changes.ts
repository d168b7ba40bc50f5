// Sorts each puzzle of a comparison into the lists that it belongs in, such as `lost` or `slower`.
import { ChangeList } from "@solveyard/contracts";
import { isFlip, isIncomparable, isUnconfirmed, refutedClaim } from "../runs/claims.ts";
import { bothAnswered, isAnswered, isHole, type PuzzleScore } from "../runs/score.ts";
import type { FlipJudge } from "./flips.ts";
import type { Matchup } from "./matchup.ts";
import { shareChange } from "./shares.ts";
import { LISTED_TIME, NOTABLE_EXPLORED } from "./thresholds.ts";

/** A set of lists, one bit each. */
export type Changes = number;

export const IN = Object.fromEntries(ChangeList.options.map((list, bit) => [list, 1 << bit])) as Record<
  ChangeList,
  Changes
>;

export function listsOf(changes: Changes): ChangeList[] {
  return ChangeList.options.filter((list) => changes & IN[list]);
}

function lengthChanges(base: PuzzleScore, head: PuzzleScore): Changes {
  let changes = 0;
  for (const [measure, before] of base.lengths.entries()) {
    const after = head.lengths[measure];
    if (before !== null && after !== null && before !== after) changes |= after > before ? IN.longer : IN.shorter;
  }
  // Longer in one measure and shorter in another is a trade.
  return changes === IN.longer ? changes | IN.regressions : changes;
}

function exploredChanges(matchup: Matchup, before: number | null, after: number | null): Changes {
  if (before === null || after === null || before === after) return 0;
  if (after < before) return IN["fewer-explored"];
  const notable = after >= before * NOTABLE_EXPLORED.factor && after - before >= NOTABLE_EXPLORED.states;
  return IN["more-explored"] | (notable && matchup.sameSolver ? IN.regressions : 0);
}

function timeChanges(matchup: Matchup, before: number | null, after: number | null): Changes {
  if (before === null || after === null) return 0;
  const { factor, ms } = LISTED_TIME;
  if (after > before * factor + ms) return IN.slower | (matchup.likeMachines ? IN.regressions : 0);
  return before > after * factor + ms ? IN.faster : 0;
}

function effortChanges(matchup: Matchup, base: PuzzleScore, head: PuzzleScore): Changes {
  if (!bothAnswered(base, head)) return 0;
  return (
    lengthChanges(base, head) |
    exploredChanges(matchup, base.explored, head.explored) |
    timeChanges(matchup, base.cpuMs, head.cpuMs)
  );
}

function outcomeChanges(matchup: Matchup, flips: FlipJudge, base: PuzzleScore, head: PuzzleScore): Changes {
  if (isHole(base) || isHole(head)) {
    return IN.holes | (head.status === "error" && !isHole(base) ? IN.regressions : 0);
  }
  if (isUnconfirmed(matchup, base, head) || isUnconfirmed(matchup, head, base)) return IN.unconfirmed;
  if (base.tally || head.tally) {
    const change = shareChange(matchup, base, head);
    return (change > 0 ? IN.gained : change < 0 ? IN.lost | IN.regressions : 0) | effortChanges(matchup, base, head);
  }
  if (isFlip(matchup, base, head)) {
    if (flips.isNoise(base, head)) return IN.noise;
    return isAnswered(head) ? IN.gained : IN.lost | IN.regressions;
  }
  if (head.status === "failed" && base.status === "gave-up") return IN.regressions;
  return effortChanges(matchup, base, head);
}

export function classify(
  matchup: Matchup,
  flips: FlipJudge,
  base: PuzzleScore | null,
  head: PuzzleScore | null,
): Changes {
  if (!base) return IN["only-head"];
  if (!head) return IN["only-base"];
  if (isIncomparable(matchup, base, head)) return IN.common | IN.incomparable;
  const changes = IN.common | outcomeChanges(matchup, flips, base, head);
  if (refutedClaim(base, head) !== null) return changes | IN.contradictions;
  return refutedClaim(head, base) === null ? changes : changes | IN.contradictions | IN.regressions;
}

/** The length of each list. */
export function countLists(changes: Uint32Array): Record<ChangeList, number> {
  const puzzlesByChanges = new Map<Changes, number>();
  for (const own of changes) puzzlesByChanges.set(own, (puzzlesByChanges.get(own) ?? 0) + 1);
  const counts = Object.fromEntries(ChangeList.options.map((list) => [list, 0])) as Record<ChangeList, number>;
  for (const [own, puzzles] of puzzlesByChanges) for (const list of listsOf(own)) counts[list] += puzzles;
  return counts;
}
