// Git revisions as users name them, and commits as they are shown. The dashboard imports this, so it must not need zod.
import type { CommitVerdict } from "./commit-history.ts";
import type { Run } from "./run.ts";

/** The most commits of one solver in an experiment. A worker keeps as many builds. */
export const MAX_COMMITS = 100;

/** A branch, tag or commit, perhaps with `~2` or `^`. It cannot be read as a flag, an address, a range or a file. */
export function isRevision(text: string): boolean {
  return /^\w[\w./+-]{0,199}(?:[~^]\d{0,6}){0,10}$/.test(text) && !text.includes("..") && !text.endsWith(".");
}

/** Two revisions with `..` between them. */
export function isRange(text: string): boolean {
  const ends = text.split("..");
  return ends.length === 2 && ends.every(isRevision);
}

/** Whether these may name more than one commit, and so make an experiment. */
export function namesSeveralCommits(revisions: readonly string[]): boolean {
  return revisions.length > 1 || revisions.some((revision) => revision.includes(".."));
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 12);
}

/** Whether a run of a solver from a repository ended with errors that took no time, since there was no program to start. */
export function wasNotBuilt({ revision, state, counts, total, cpuMs }: Run): boolean {
  const onlyErrors = counts.error > 0 && counts.error + counts.invalid === total;
  return revision !== null && state === "finished" && onlyErrors && cpuMs === 0;
}

export function describeCommitVerdict(found: CommitVerdict | null): string {
  return found?.inconclusive ? "too little evidence" : (found?.verdict ?? "");
}
