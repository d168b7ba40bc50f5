// Git revisions as users name them, and the part of a report that follows a solver through its commits.
import { z } from "zod";
import { Id } from "./common.ts";
import { Verdict } from "./reports.ts";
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

export const Commit = z.object({ commit: z.string(), subject: z.string().describe("The first line of its message") });
export type Commit = z.infer<typeof Commit>;

const CommitVerdict = z.object({
  baseRunId: Id,
  verdict: Verdict,
  inconclusive: z.boolean(),
  reasons: z.array(z.string()),
});
export type CommitVerdict = z.infer<typeof CommitVerdict>;

export function describeCommitVerdict(found: CommitVerdict | null): string {
  return found?.inconclusive ? "too little evidence" : (found?.verdict ?? "");
}

const TestedCommit = Commit.extend({
  runId: Id,
  untested: z.enum(["not built", "unfinished", "cancelled"]).nullable().describe("Why it has no verdict"),
  sincePrevious: CommitVerdict.nullable().describe("Against the last tested commit before it"),
  sinceFirst: CommitVerdict.nullable().describe("Against the oldest tested commit"),
});
export type TestedCommit = z.infer<typeof TestedCommit>;

const CommitChange = Commit.extend({
  ...CommitVerdict.shape,
  runId: Id,
  suspects: z.array(z.string()).describe("The commits just before it that have no verdict, and may be the cause"),
});
export type CommitChange = z.infer<typeof CommitChange>;

export const CommitHistory = z.object({
  name: z.string().describe("The solver, with the options and the seed that set this history apart"),
  commits: z.array(TestedCommit).describe("The oldest first"),
  firstChange: CommitChange.nullable().describe("The first commit that is better, worse or mixed"),
  firstRegression: CommitChange.nullable().describe("The first that is worse or mixed"),
  summary: z.string().describe("Those two, in words"),
});
export type CommitHistory = z.infer<typeof CommitHistory>;
