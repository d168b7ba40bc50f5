import { type ChangeList, MEASURES } from "@solveyard/contracts";
import { bothAnswered, type Changes, IN, refutedClaim } from "./changes.ts";
import type { Compared } from "./compare.ts";
import type { Standing } from "./standing.ts";
import { formatCount, formatMs } from "./words.ts";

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

function outcomeWords(standing: Standing): string {
  const wavering = standing.wavers ? " (not every time)" : "";
  if (standing.status === "gave-up") {
    return `gave up${standing.limit ? ` at the ${standing.limit === "states" ? "state" : standing.limit} limit` : ""}${wavering}`;
  }
  const answered = standing.status === "solved" || standing.status === "unsolvable";
  return answered ? `${standing.status} in ${formatMs(standing.cpuMs ?? 0)}${wavering}` : standing.status;
}

function refutation(name: string, claimant: Standing, witness: Standing): string[] {
  const claim = refutedClaim(claimant, witness);
  if (claim === null) return [];
  if (claim === "unsolvable") return [`the ${name} says unsolvable, but a solution exists`];
  return [`the ${name} calls ${claimant[claim]} ${claim} optimal, but ${witness[claim]} suffice`];
}

function differences(changes: Changes, base: Standing, head: Standing): string[] {
  const counts = [...MEASURES, "explored" as const].flatMap((name) => {
    const [before, after] = [base[name], head[name]];
    if (before === null || after === null || before === after) return [];
    return [`${name} ${formatCount(before)} → ${formatCount(after)}`];
  });
  const time = `time ${formatMs(base.cpuMs ?? 0)} → ${formatMs(head.cpuMs ?? 0)}`;
  return changes & (IN.slower | IN.faster) ? [...counts, time] : counts;
}

/** What became of a puzzle from base to head, as a phrase. */
export function describeChange(changes: Changes, base: Standing | null, head: Standing | null): string {
  if (!base || !head) return outcomeWords((base ?? head) as Standing);
  if (changes & IN.contradictions) {
    return [...refutation("head", head, base), ...refutation("base", base, head)].join("; ");
  }
  const moved = bothAnswered(base, head) ? differences(changes, base, head) : [];
  return moved.length > 0 ? moved.join(", ") : `${outcomeWords(base)} → ${outcomeWords(head)}`;
}
