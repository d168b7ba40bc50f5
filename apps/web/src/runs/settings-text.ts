// A run's settings in a few words, so that two runs which differ never read alike in a list.
import { RUN_DEFAULTS, type Run, type SolverInfo, shortCommit } from "@solveyard/contracts";
import { MEGABYTE } from "@solveyard/contracts/limits";
import { bytes, count, duration } from "../lib/format.ts";

export function selectionText({ selection, parentId }: Run): string | null {
  const texts = {
    all: null,
    retry: parentId ? `retry of run ${parentId}` : "a retry",
    positions: "chosen puzzles",
    unsolved: "unsolved puzzles",
    answers: "imported answers",
    stored: "solutions stored in the files",
  };
  return texts[selection];
}

/** The time limit, and whatever else is not at its default. With no `solver` to ask, that is every option. */
function searchParts(run: Run, solver?: SolverInfo): (string | false | null)[] {
  const options = Object.entries(run.options)
    .filter(([name, value]) => solver?.options.find((option) => option.name === name)?.default !== value)
    .map(([name, value]) => `${name}=${value}`);
  return [
    run.revision && `revision ${run.revision.replace(/^[\da-f]{40,}$/, shortCommit)}`,
    duration(run.timeLimitMs),
    run.stateLimit !== null && `${count(run.stateLimit)} states`,
    run.memoryLimitMb !== RUN_DEFAULTS.memoryLimitMb && bytes(run.memoryLimitMb * MEGABYTE),
    ...options,
    run.seed !== RUN_DEFAULTS.seed && `seed ${run.seed}`,
    run.threads > 1 && `${count(run.threads)} threads`,
    run.race > 1 && `race of ${count(run.race)}`,
    run.repeats > 1 && `${count(run.repeats)} repeats`,
    run.priority !== "normal" && `${run.priority} priority`,
  ];
}

export function settingsText(run: Run, solver?: SolverInfo): string {
  const parts = [run.solver, ...(run.origin === "solved" ? searchParts(run, solver) : []), selectionText(run)];
  return parts.filter(Boolean).join(" · ");
}
