import type { Status } from "@solveyard/contracts";
import { showStatus } from "./terminal.ts";
import { describeCounts, duration, number } from "./words.ts";

const BAR_WIDTH = 20;

export interface Progress {
  done: number;
  /** Null while it is not known. */
  total: number | null;
  counts: Record<Status, number>;
  elapsedMs: number;
  waiting?: string | null;
}

function bar(done: number, total: number): string {
  const filled = Math.floor((done / total) * BAR_WIDTH);
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${number(done)}/${number(total)}`;
}

export function showProgress({ done, total, counts, elapsedMs, waiting }: Progress): void {
  const parts = [total === null ? `${number(done)} done` : bar(done, total), waiting ?? describeCounts(counts)];
  if (done > 0 && total !== null && done < total) parts.push(`${duration((elapsedMs * (total - done)) / done)} left`);
  showStatus(parts.join("  "));
}
