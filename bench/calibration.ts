// Counts how often verdicts mislead. Two runs of the same code should compare as `same`; with
// a known fault put into one of them, they should not.
import { compareFiles, FileRunBuilder } from "@solveyard/analysis";
import type { Comparison, FileResult } from "@solveyard/contracts";
import type { Kind, Random } from "@solveyard/solver";

/** Changes the results of a run as a faulty build would have. */
export type Fault = (results: FileResult[]) => FileResult[];

export type Trial = [base: FileResult[], head: FileResult[]];

function timedOut(result: FileResult): FileResult {
  return { ...result, status: "gave-up", limit: "time", solution: null, optimal: null, cpuMs: result.timeLimitMs };
}

/** Every search takes longer, and explores the same states, so that only the clock can show it. */
export function slowdown(factor: number): Fault {
  return (results) =>
    results.map((result) => {
      const cpuMs = (result.cpuMs ?? 0) * factor;
      return cpuMs > (result.timeLimitMs ?? Infinity) ? timedOut(result) : { ...result, cpuMs };
    });
}

/** One puzzle in `every`, drawn from the solved ones, meets the time limit instead. */
export function losses(every: number, random: Random): Fault {
  return (results) => {
    const solved = results.filter(({ status }) => status === "solved");
    const lost = new Set<FileResult>();
    while (lost.size < Math.min(solved.length, results.length / every)) lost.add(solved[random.below(solved.length)]);
    return results.map((result) => (lost.has(result) ? timedOut(result) : result));
  };
}

function judge(kind: Kind, trial: Trial): Pick<Comparison, "verdict" | "inconclusive"> {
  const [base, head] = trial.map((results, build) => {
    const builder = new FileRunBuilder(kind, results[0]);
    for (const result of results) builder.add(result);
    return builder.finish(String(build));
  });
  return compareFiles(base, head, [], {}).comparison;
}

/** Any verdict but `same` counts, `better` too. */
export function falseAlarmRate(kind: Kind, trials: Trial[]): number {
  return trials.filter((trial) => judge(kind, trial).verdict !== "same").length / trials.length;
}

/** Only `worse` counts. */
export function detectionRate(kind: Kind, trials: Trial[], fault: Fault): number {
  return trials.filter(([base, head]) => judge(kind, [base, fault(head)]).verdict === "worse").length / trials.length;
}

/** The worst mistake: the fault passes, and the verdict does not even say that its evidence is thin. */
export function silenceRate(kind: Kind, trials: Trial[], fault: Fault): number {
  const verdicts = trials.map(([base, head]) => judge(kind, [base, fault(head)]));
  return verdicts.filter(({ verdict, inconclusive }) => verdict !== "worse" && !inconclusive).length / trials.length;
}
