// What the suites of structured formulas both measure: PAR-2 beside each installed solver, and the gain from threads.
import { type BenchContext, type BenchResult, solve, sum } from "../harness.ts";
import { isWrong } from "../judging.ts";

export const LIMIT_SECONDS = 20;
const HARD_MS = 2000;
const THREADS = 2;
const MAX_THREADED_RATIO = 0.7;

function isDecided({ status }: BenchResult): boolean {
  return status === "solved" || status === "unsolvable";
}

/** CPU seconds in all, with twice the limit for a formula that was not decided. */
export function par2(results: BenchResult[]): number {
  return sum(results.map((result) => (isDecided(result) ? result.cpuMs / 1000 : 2 * LIMIT_SECONDS)));
}

export function summary(results: BenchResult[]): string {
  return `${results.filter(isDecided).length} of ${results.length}, PAR-2 ${par2(results).toFixed(1)} s`;
}

/** Whether two runs of the same formulas have decided one differently, or the first has failed on one. */
export function disagree(results: BenchResult[], others: BenchResult[]): boolean {
  return results.some(({ status }, at) => isDecided(others[at]) && isWrong(status, others[at].status));
}

/** Solves the formulas that one thread found hard again, on two. */
export async function reportThreads(alone: BenchResult[], report: BenchContext["report"]): Promise<void> {
  const hard = alone.filter((result) => isDecided(result) && result.cpuMs > HARD_MS);
  if (hard.length === 0) return;
  const flags = ["--threads", String(THREADS), "--time-limit", `${THREADS * LIMIT_SECONDS}s`];
  const threaded = await solve([...hard.map(({ file }) => file), ...flags], THREADS);
  const ratioOf = (cost: (result: BenchResult) => number): number => sum(threaded.map(cost)) / sum(hard.map(cost));
  const wall = ratioOf(({ wallMs }) => wallMs);
  const cpu = ratioOf(({ cpuMs }) => cpuMs) / THREADS;
  // These are the answering thread's, and are the same on any machine.
  const propagations = ratioOf(({ stats }) => Number(stats.propagations));
  report({
    work: `Wall time on ${THREADS} threads over that on one, for the ${hard.length} that take one over ${HARD_MS / 1000} s`,
    measured: `${wall.toFixed(2)}; for each thread, CPU time ${cpu.toFixed(2)} and propagations ${propagations.toFixed(2)}`,
    target: `at most ${MAX_THREADED_RATIO}`,
    met: wall <= MAX_THREADED_RATIO,
    wrong: disagree(threaded, hard),
  });
}
