// A solver's commits as rows of plain text.
import { type CommitHistory, describeCommitVerdict, shortCommit } from "@solveyard/contracts";
import type { Block } from "../text/blocks.ts";

export function historyBlocks({ name, commits }: CommitHistory): Block[] {
  const header = ["Commit", "Subject", "Against the previous", "Against the first", "Run"];
  const rows = commits.map(({ commit, subject, untested, sincePrevious, sinceFirst, runId }) => [
    shortCommit(commit),
    subject,
    untested ?? describeCommitVerdict(sincePrevious),
    describeCommitVerdict(sinceFirst),
    runId,
  ]);
  return [
    { type: "heading", text: `Commits of ${name}, the oldest first` },
    { type: "table", header, rows },
  ];
}
