// Histograms and cactus curves, from times that are counted in buckets so that their size does not grow with the run.
import type { ComparedCactus, RunTimes } from "@solveyard/contracts";
import { IN } from "../compare/changes.ts";
import type { Compared } from "../compare/compare.ts";
import { eachPair } from "../compare/pairs.ts";
import type { Steps } from "../steps.ts";
import { stands } from "./claims.ts";

/** Times are counted in buckets: bucket b starts at 10^(b / BUCKETS_PER_DECADE) microseconds. */
export const BUCKETS_PER_DECADE = 40;
const BUCKETS_PER_BIN = 10;
const US_PER_MS = 1000;

export interface TimeBucket {
  bucket: number;
  status: string;
  count: number;
  longestUs: number;
}

const BIN_FIELDS: Record<string, "solved" | "unsolvable" | "gaveUp" | undefined> = {
  solved: "solved",
  unsolvable: "unsolvable",
  "gave-up": "gaveUp",
};

export function histogram(buckets: TimeBucket[]): RunTimes["histogram"] {
  const counted = buckets.flatMap(({ bucket, status, count }) => {
    const field = BIN_FIELDS[status];
    return field ? [{ bin: Math.floor(bucket / BUCKETS_PER_BIN), field, count }] : [];
  });
  if (counted.length === 0) return [];
  const first = Math.min(...counted.map(({ bin }) => bin));
  const last = Math.max(...counted.map(({ bin }) => bin));
  const edgeMs = (bin: number): number => 10 ** ((bin * BUCKETS_PER_BIN) / BUCKETS_PER_DECADE) / US_PER_MS;
  const bins = Array.from({ length: last - first + 1 }, (_, offset) => ({
    fromMs: edgeMs(first + offset),
    toMs: edgeMs(first + offset + 1),
    solved: 0,
    unsolvable: 0,
    gaveUp: 0,
  }));
  for (const { bin, field, count } of counted) bins[bin - first][field] += count;
  return bins;
}

/** One point for each bucket, at its longest time, so that every point lies exactly on the full curve. */
export function cactus(buckets: TimeBucket[]): RunTimes["cactus"] {
  const answered = buckets.filter(({ status }) => status === "solved" || status === "unsolvable");
  const points = new Map<number, RunTimes["cactus"][number]>();
  let count = 0;
  for (const one of answered.sort((a, b) => a.longestUs - b.longestUs)) {
    count += one.count;
    points.set(one.bucket, { cpuMs: Math.max(one.longestUs, 1) / US_PER_MS, count });
  }
  return [...points.values()];
}

/** Builds a cactus curve from one answer's time after another. */
export class CactusCounter {
  private readonly buckets: TimeBucket[] = [];

  add(cpuMs: number): void {
    const us = Math.max(1, cpuMs * US_PER_MS);
    const bucket = Math.floor(Math.log10(us) * BUCKETS_PER_DECADE);
    this.buckets[bucket] ??= { bucket, status: "solved", count: 0, longestUs: 0 };
    this.buckets[bucket].count++;
    this.buckets[bucket].longestUs = Math.max(this.buckets[bucket].longestUs, us);
  }

  /** The curve of several runs over the same puzzles counts their mean. */
  curve(runs = 1): RunTimes["cactus"] {
    return cactus(Object.values(this.buckets)).map(({ cpuMs, count }) => ({ cpuMs, count: count / runs }));
  }
}

/** Both runs' curves over the puzzles that the verdict is about. */
export function* comparedCactus(compared: Compared): Steps<ComparedCactus> {
  const counters = [new CactusCounter(), new CactusCounter()];
  let puzzles = 0;
  yield* eachPair(compared, (base, head, pair) => {
    if (!base || !head || compared.changes[pair] & IN.incomparable) return;
    puzzles++;
    for (const [side, score] of [base, head].entries()) {
      if (stands(compared.summary, score, side === 0 ? head : base) && score.cpuMs !== null)
        counters[side].add(score.cpuMs);
    }
  });
  return { puzzles, base: counters[0].curve(), head: counters[1].curve() };
}
