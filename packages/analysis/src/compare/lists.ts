// The lists behind a comparison's counts: their pages, and each puzzle's change in words.
import type { ChangeList, ComparedPuzzle, ComparedSide } from "@solveyard/contracts";
import { refutedClaim } from "../runs/claims.ts";
import { bothAnswered, isAnswered, isHole, type PuzzleScore } from "../runs/score.ts";
import { duration, formatCount } from "../text/words.ts";
import { type Changes, IN, listsOf } from "./changes.ts";
import type { Compared } from "./compare.ts";
import type { Side } from "./matchup.ts";
import { scoresAt } from "./pairs.ts";

export type PuzzleName = Pick<ComparedPuzzle, "hash" | "file" | "index" | "title">;

/** Regressions are listed in one pass for each of these, and a puzzle comes in the first pass that it fits. */
const GRAVEST_FIRST = [IN.contradictions, IN.lost, IN.holes, IN.slower, IN.longer, IN.common];

/** The next pairs of a list, after the one with the key `after`. Keys count the pairs of all passes, from 0. */
export function listPage(
  { changes }: Compared,
  list: ChangeList,
  after: number,
  limit: number,
): { pair: number; key: number }[] {
  const wanted = IN[list];
  const listed: { pair: number; key: number }[] = [];
  let earlier = 0;
  for (const [pass, kind] of (list === "regressions" ? GRAVEST_FIRST : [wanted]).entries()) {
    const start = pass * changes.length;
    for (let pair = Math.max(0, after + 1 - start); pair < changes.length && listed.length < limit; pair++) {
      const own = changes[pair];
      if (own & wanted && own & kind && !(own & earlier)) listed.push({ pair, key: start + pair });
    }
    earlier |= kind;
  }
  return listed;
}

function outcomeWords(score: PuzzleScore): string {
  const { attempts, valid } = score.tally ?? { attempts: 1 };
  if (attempts === 0) return "no attempt";
  if (attempts > 1 && !isHole(score)) return `${valid} of ${attempts} valid`;
  const always = score.repeatsDisagree ? " (not every time)" : "";
  if (score.status === "unmeasured") return "not measured";
  if (score.status === "failed") return "crashed or gave a wrong answer";
  if (score.status === "gave-up") {
    const limit = score.limit === "states" ? "state" : score.limit;
    return `gave up${limit ? ` at the ${limit} limit` : ""}${always}`;
  }
  const time = isAnswered(score) && score.cpuMs !== null ? ` in ${duration(score.cpuMs)}` : "";
  return `${score.status}${time}${always}`;
}

function refutation(measures: readonly string[], side: Side, claimant: PuzzleScore, witness: PuzzleScore): string[] {
  const claim = refutedClaim(claimant, witness);
  if (claim === null) return [];
  if (claim === "unsolvable") return [`the ${side} says unsolvable, but a solution exists`];
  const optimum = `${claimant.lengths[claim]} ${measures[claim]}`;
  return [`the ${side} calls ${optimum} optimal, but ${witness.lengths[claim]} suffice`];
}

function differences(measures: readonly string[], changes: Changes, base: PuzzleScore, head: PuzzleScore): string[] {
  const change = (name: string, before: number | null, after: number | null): string[] =>
    before === null || after === null || before === after
      ? []
      : [`${name} ${formatCount(before)} → ${formatCount(after)}`];
  const counts = [
    ...measures.flatMap((name, index) => change(name, base.lengths[index], head.lengths[index])),
    ...change("explored", base.explored, head.explored),
  ];
  const time = `time ${duration(base.cpuMs ?? 0)} → ${duration(head.cpuMs ?? 0)}`;
  return changes & (IN.slower | IN.faster) ? [...counts, time] : counts;
}

/** What became of a puzzle from base to head, as a phrase. */
export function describeChange(compared: Compared, pair: number): string {
  const { measures } = compared;
  const changes = compared.changes[pair];
  const [base, head] = scoresAt(compared, pair);
  if (!base || !head) return outcomeWords((base ?? head) as PuzzleScore);
  if (changes & IN.contradictions) {
    return [...refutation(measures, "head", head, base), ...refutation(measures, "base", base, head)].join("; ");
  }
  const moved = bothAnswered(base, head) ? differences(measures, changes, base, head) : [];
  const outcome = `${outcomeWords(base)} → ${outcomeWords(head)}`;
  return (moved.length === 0 || changes & (IN.lost | IN.gained) ? [outcome, ...moved] : moved).join(", ");
}

/** Where a pair's puzzle is listed: in the head if it is there, and otherwise in the base. */
export function placeOf({ basePositions, headPositions }: Compared, pair: number): [side: Side, position: number] {
  return headPositions[pair] ? ["head", headPositions[pair]] : ["base", basePositions[pair]];
}

/** One item of a list. Like a result, each side has a field for every one of `allMeasures`, null where the kind has none. */
export function comparedPuzzle(
  compared: Compared,
  pair: number,
  name: PuzzleName,
  collectionIds: Record<Side, string>,
  allMeasures: readonly string[],
): ComparedPuzzle {
  const { measures } = compared;
  const sideOf = (side: Side, position: number): ComparedSide | null => {
    const score = compared[side].get(position);
    if (!score) return null;
    const { limit, evidence, explored, cpuMs } = score;
    const backstop = score.status === "unmeasured";
    const status = backstop
      ? "gave-up"
      : score.status === "refuted" || score.status === "failed"
        ? "error"
        : score.status;
    const lengths = Object.fromEntries(allMeasures.map((one) => [one, score.lengths[measures.indexOf(one)] ?? null]));
    const optimal = score.optimal === null ? null : measures[score.optimal];
    const collectionId = collectionIds[side];
    return {
      collectionId,
      position,
      status,
      backstop,
      limit,
      evidence,
      ...lengths,
      optimal,
      explored,
      cpuMs,
    } as ComparedSide;
  };
  return {
    ...name,
    changes: listsOf(compared.changes[pair]),
    summary: describeChange(compared, pair),
    base: sideOf("base", compared.basePositions[pair]),
    head: sideOf("head", compared.headPositions[pair]),
  };
}
