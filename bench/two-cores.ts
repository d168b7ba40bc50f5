// Figures of searches on two threads, for suites that run them on two idle cores.
import { type BenchResult, type Figure, isSolved, sum } from "./harness.ts";

const CORES_TARGET = 1.7;

export function solvedWithin(results: BenchResult[], clock: "wallMs" | "cpuMs", limitMs: number): number {
  return results.filter((result) => isSolved(result) && result[clock] <= limitMs).length;
}

export function coresBusy(results: BenchResult[]): Figure {
  const cores = sum(results.map(({ cpuMs }) => cpuMs)) / sum(results.map(({ wallMs }) => wallMs));
  return {
    work: "Cores kept busy",
    measured: cores.toFixed(2),
    target: String(CORES_TARGET),
    met: cores >= CORES_TARGET,
  };
}
