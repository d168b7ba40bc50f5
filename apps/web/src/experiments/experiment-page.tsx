// One experiment: its report, and the runs that it is made of.
import type { Experiment, Run } from "@solveyard/contracts";
import { CircleStop, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { KindLabel } from "../api/catalogue.tsx";
import { apiUrl, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { LIVE_MS, refreshRuns, useApi } from "../api/queries.ts";
import { experimentName, moment, percent, plural } from "../lib/format.ts";
import { collectionPath } from "../lib/paths.ts";
import { May } from "../people/me.ts";
import { Owner } from "../people/owners.tsx";
import { isActive } from "../runs/progress.ts";
import { RunsTable } from "../runs/runs-table.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { RunBadge } from "../ui/outcome.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { ReportView } from "./report.tsx";

function ExperimentView({ experiment }: { experiment: Experiment }): ReactNode {
  const { id, kind, state, runIds, collectionId, collectionName } = experiment;
  const runs = usePaged<Run>("/runs", { experimentId: id }, { refresh: refreshRuns });
  const trail: [string, string][] = [
    ["Experiments", "/experiments"],
    [collectionName, collectionPath(collectionId)],
  ];
  const cancel = isActive(experiment) && (
    <May right={experiment}>
      <DialogButton
        icon={CircleStop}
        danger
        label="Cancel"
        title={`Cancel ${experimentName(experiment)}?`}
        confirm="Cancel its runs"
        submit={() => send("POST", `/experiments/${id}/cancel`).then(() => `Cancelled ${experimentName(experiment)}.`)}
      >
        <p>Every unfinished run stops. The results so far stay.</p>
      </DialogButton>
    </May>
  );
  return (
    <>
      <PageHeader
        title={experimentName(experiment)}
        trail={trail}
        badge={<RunBadge run={experiment} />}
        actions={cancel}
      >
        <span>
          <KindLabel kind={kind} /> · {plural(runIds.length, "run")} · {moment(experiment.createdAt)}
          {isActive(experiment) && ` · ${percent(experiment.done, experiment.total)} done`}
        </span>
        <Owner owner={experiment.owner} list="/" />
      </PageHeader>
      {runIds.length > 0 && <ReportView source={{ experiment: id }} revision={state} />}
      <Card title="Runs" hint="Tick two for a verdict." flush>
        <RunsTable paged={runs} columns={[]} empty={<Empty icon={Inbox} title="Its runs have been deleted" />} />
      </Card>
    </>
  );
}

export function ExperimentPage({ id }: { id: string }): ReactNode {
  const query = useApi<Experiment>(apiUrl(`/experiments/${encodeURIComponent(id)}`), {
    refresh: (found) => isActive(found) && LIVE_MS,
  });
  return (
    <Loaded query={query} title="Experiment">
      {(experiment) => <ExperimentView experiment={experiment} />}
    </Loaded>
  );
}
