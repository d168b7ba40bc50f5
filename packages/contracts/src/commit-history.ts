// The part of a report that follows a solver through its commits.
import { z } from "zod";
import { Id } from "./common.ts";
import { Verdict } from "./reports.ts";

export const Commit = z.object({ commit: z.string(), subject: z.string().describe("The first line of its message") });
export type Commit = z.infer<typeof Commit>;

const CommitVerdict = z.object({
  baseRunId: Id,
  verdict: Verdict,
  inconclusive: z.boolean(),
  reasons: z.array(z.string()),
});
export type CommitVerdict = z.infer<typeof CommitVerdict>;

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
