// What a run and its retries have answered in the end. A retry gets only the hardest puzzles, so this leads its page.
import type { JoinedCounts, Page, Run } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { percent } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { Card } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts } from "../ui/outcome.tsx";
import { Loaded, Notice, type Reading } from "../ui/states.tsx";
import { answeredOf, answeredText } from "./progress.ts";
import { useRunNames } from "./run-names.tsx";

/** Null for a run that is no retry and has none. */
export function useFamily(run: Run, revision: string): Reading<JoinedCounts> | null {
  const retries = useApi<Page<Run>>(apiUrl("/runs", { parentId: run.id, limit: 1 })).data?.items ?? [];
  const enabled = run.parentId !== null || retries.length > 0;
  const family = useApi<JoinedCounts>(apiUrl(`/runs/${run.id}/joined`), { revision, enabled });
  return enabled ? family : null;
}

function Tally({ run, joined }: { run: Run; joined: JoinedCounts }): ReactNode {
  const { runIds, deletedRunIds, total } = joined;
  const nameOf = useRunNames(runIds);
  const tally = { ...run, ...joined, repeats: 1 };
  return (
    <div className="progress large">
      <p className="figure">
        {answeredText(tally)} <span className="muted">{percent(answeredOf(tally), total)}</span>
      </p>
      <OutcomeBar run={tally} />
      <OutcomeCounts run={tally} />
      <p className="row snug hint">
        From
        {runIds.map((id) => (
          <Link key={id} href={runPath(id)}>
            {nameOf(id)}
          </Link>
        ))}
      </p>
      {deletedRunIds.length > 0 && (
        <Notice tone="warning">
          It lacks the results of the deleted {deletedRunIds.length === 1 ? "run" : "runs"} {deletedRunIds.join(", ")}.
        </Notice>
      )}
    </div>
  );
}

export function JoinedResult({ run, family }: { run: Run; family: Reading<JoinedCounts> }): ReactNode {
  return (
    <Card
      title="In the end"
      hint="The first run and its retries together. Each puzzle counts once, with its best result."
    >
      <Loaded query={family}>{(joined) => <Tally run={run} joined={joined} />}</Loaded>
    </Card>
  );
}
