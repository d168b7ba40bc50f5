// A solver's commits in the order of its history, with the first at which the verdict changes.
import {
  type CommitHistory,
  type CommitVerdict,
  describeCommitVerdict,
  shortCommit,
  type TestedCommit,
} from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useTrust } from "../compare/trust.tsx";
import { sentence } from "../lib/format.ts";
import { withoutFlags } from "../lib/messages.ts";
import { runPath, withParams } from "../lib/paths.ts";
import type { NameOf } from "../runs/run-names.tsx";
import { Card } from "../ui/layout.tsx";
import { Badge } from "../ui/outcome.tsx";
import { type Column, Table } from "../ui/table.tsx";

const TONES = { better: "good", worse: "danger", same: "neutral", mixed: "warning", incomplete: "warning" };

function VerdictLink({ found, head }: { found: CommitVerdict | null; head: string }): ReactNode {
  const trust = useTrust();
  if (!found) return null;
  return (
    <Link
      href={withParams("/compare", { base: found.baseRunId, head, ...trust })}
      title={found.reasons.map(withoutFlags).join(" ")}
    >
      <Badge tone={TONES[found.verdict]}>{sentence(describeCommitVerdict(found))}</Badge>
    </Link>
  );
}

const columnsOf = (nameOf: NameOf): Column<TestedCommit>[] => [
  {
    name: "Commit",
    cell: ({ commit, subject, runId }) => (
      <>
        <Link href={runPath(runId)} className="name">
          {subject || shortCommit(commit)}
        </Link>
        <div className="hint">
          {nameOf(runId)} · {shortCommit(commit)}
        </div>
      </>
    ),
  },
  {
    name: "Against the previous",
    cell: ({ untested, sincePrevious, runId }) =>
      untested ? (
        <Badge tone="warning">{sentence(untested)}</Badge>
      ) : (
        <VerdictLink found={sincePrevious} head={runId} />
      ),
  },
  {
    name: "Against the first",
    cell: ({ sinceFirst, runId }) => <VerdictLink found={sinceFirst} head={runId} />,
  },
];

export function CommitHistoryCard({ history, nameOf }: { history: CommitHistory; nameOf: NameOf }): ReactNode {
  const { name, commits, firstChange, firstRegression } = history;
  return (
    <Card title={`Commits of ${name}`} hint="The oldest is first. A verdict opens its comparison." flush>
      <Table
        label={`Commits of ${name}, the oldest first`}
        columns={columnsOf(nameOf)}
        rows={commits}
        rowKey={({ runId }) => runId}
        isCurrent={({ runId }) => runId === (firstRegression ?? firstChange)?.runId}
      />
    </Card>
  );
}
