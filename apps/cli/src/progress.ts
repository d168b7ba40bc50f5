import type { RunSearch, Status } from "@solveyard/contracts";
import { standingOf } from "@solveyard/contracts/standing";
import { plain, showStatus } from "./terminal.ts";
import { describeCounts, duration, number } from "./words.ts";

const BAR_WIDTH = 20;

type Search = Pick<RunSearch, "position" | "cpuMs" | "explored" | "stats"> & Partial<RunSearch>;

export interface Progress {
  done: number;
  /** Null while it is not known. */
  total: number | null;
  counts: Record<Status, number>;
  elapsedMs: number;
  waiting?: string | null;
  searches?: readonly Search[];
}

function bar(done: number, total: number): string {
  const filled = Math.floor((done / total) * BAR_WIDTH);
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${number(done)}/${number(total)}`;
}

function describeSearch({ position, cpuMs, explored, stats, suspended }: Search): string {
  const facts = [
    duration(cpuMs),
    explored !== null && `${number(explored)} explored`,
    standingOf(stats),
    suspended && "suspended",
  ];
  return plain(`  puzzle ${position}: ${facts.filter(Boolean).join(", ")}`);
}

export function showProgress({ done, total, counts, elapsedMs, waiting, searches = [] }: Progress): void {
  const parts = [total === null ? `${number(done)} done` : bar(done, total), waiting ?? describeCounts(counts)];
  if (done > 0 && total !== null && done < total) parts.push(`${duration((elapsedMs * (total - done)) / done)} left`);
  showStatus(parts.join("  "), searches.toSorted((a, b) => a.position - b.position).map(describeSearch));
}
