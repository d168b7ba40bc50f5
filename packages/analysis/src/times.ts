import type { RunTimes } from "@solveyard/contracts";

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
