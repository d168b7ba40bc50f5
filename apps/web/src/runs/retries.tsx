// Leads from a run to its retries, and from any of them to what their family has answered in the end.
import type { JoinedCounts, Page, Run } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts } from "../ui/outcome.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { answeredText } from "./progress.ts";
import { Results } from "./results.tsx";

function useLatestRetry(run: Run): Run | undefined {
  return useApi<Page<Run>>(apiUrl("/runs", { parentId: run.id, limit: 1 })).data?.items[0];
}

export function RetriedNotice({ run }: { run: Run }): ReactNode {
  const retry = useLatestRetry(run);
  if (!retry) return null;
  return (
    <Notice tone="info">
      Run {retry.id} retried the leftovers of this run.{" "}
      <Link href={runPath(retry.id, { joined: "true" })}>See the joined result</Link>
    </Notice>
  );
}

interface RunResultsProps {
  run: Run;
  revision: string;
}

export function RunResults(props: RunResultsProps): ReactNode {
  const retry = useLatestRetry(props.run);
  const asked = useUrlState().pick("joined", ["true"]);
  return props.run.parentId || retry || asked ? <FamilyResults {...props} /> : <Results {...props} />;
}

function runsNamed(ids: string[]): string {
  return `${ids.length === 1 ? "run" : "runs"} ${ids.join(", ")}`;
}

/** The tally of a run's whole family, and the results of the run or of the family. */
function FamilyResults({ run, revision }: RunResultsProps): ReactNode {
  const url = useUrlState();
  const wanted = url.pick("joined", ["true"]);
  const query = useApi<JoinedCounts>(apiUrl(`/runs/${run.id}/joined`), { revision });
  const scope = (
    <Segments
      label="Results to list"
      value={wanted ?? ""}
      choices={[
        ["", run.parentId ? "List this retry" : "List this run"],
        ["true", "List the joined result"],
      ]}
      onChange={(joined) => url.set({ joined })}
    />
  );
  return (
    <Loaded query={query}>
      {(joined) => (
        <>
          {joined.deletedRunIds.length > 0 && (
            <Notice tone="warning">
              The joined result lacks the results of the deleted {runsNamed(joined.deletedRunIds)}.
            </Notice>
          )}
          <Card
            title="In the end"
            hint={`${answeredText({ ...joined, repeats: 1 })} by ${runsNamed(joined.runIds)}. Each puzzle counts once, with its best result.`}
            actions={scope}
          >
            <div className="progress large">
              <OutcomeBar run={{ ...run, ...joined }} />
              <OutcomeCounts run={{ ...run, ...joined }} />
            </div>
          </Card>
          <Results run={run} revision={revision} joined={wanted && joined} />
        </>
      )}
    </Loaded>
  );
}
