// Leads from a run to its retries, and from a retry to what is answered in the end.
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

export function RetriedNotice({ run }: { run: Run }): ReactNode {
  const [retry] = useApi<Page<Run>>(apiUrl("/runs", { parentId: run.id, limit: 1 })).data?.items ?? [];
  if (!retry) return null;
  return (
    <Notice tone="info">
      Run {retry.id} retried the leftovers of this run.{" "}
      <Link href={runPath(retry.id, { joined: "true" })}>See the joined result</Link>
    </Notice>
  );
}

/** The tally of a retry together with the runs before it, and the results of either. */
export function RetryResults({ run, revision }: { run: Run; revision: string }): ReactNode {
  const url = useUrlState();
  const wanted = url.pick("joined", ["true"]);
  const query = useApi<JoinedCounts>(apiUrl(`/runs/${run.id}/joined`), { revision });
  const scope = (
    <Segments
      label="Results to list"
      value={wanted ?? ""}
      choices={[
        ["", "List this retry"],
        ["true", "List the joined result"],
      ]}
      onChange={(joined) => url.set({ joined })}
    />
  );
  return (
    <Loaded query={query}>
      {(joined) => (
        <>
          <Card
            title="In the end"
            hint={`${answeredText({ ...run, ...joined })} by runs ${joined.runIds.join(", ")} together.`}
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
