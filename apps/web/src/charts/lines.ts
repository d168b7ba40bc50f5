// Decides which runs share a line in the trend charts.
import type { Run, RunSettings } from "@solveyard/contracts";
import { bytes, compact, duration } from "../lib/format.ts";

type Settings = RunSettings & Partial<Pick<Run, "origin">>;

function describeSettings(run: Settings): Map<string, string> {
  if (run.origin === "imported") return new Map([["time limit", "imported"]]);
  return new Map([
    ["time limit", duration(run.timeLimitMs)],
    ["memory limit", bytes(run.memoryLimitMb * 2 ** 20)],
    ["state limit", run.stateLimit === null ? "" : `${compact(run.stateLimit)} states`],
    ["threads", run.threads > 1 ? `${run.threads} threads` : ""],
    ...Object.entries(run.options).map(([name, value]): [string, string] => [name, `${name}=${value}`]),
  ]);
}

/**
 * The name of each run's trend line: its solver, and the settings in which that solver's runs differ. On one line, a
 * shorter time limit would lower PAR-2 and look like progress.
 */
export function lineNames(runs: readonly Settings[]): string[] {
  const settings = runs.map(describeSettings);
  return runs.map(({ solver }, index) => {
    const peers = settings.filter((_, other) => runs[other].solver === solver);
    const differing = [...settings[index]].filter(([name, text]) => peers.some((peer) => peer.get(name) !== text));
    return [solver, ...differing.map(([, text]) => text)].filter(Boolean).join(" · ");
  });
}
