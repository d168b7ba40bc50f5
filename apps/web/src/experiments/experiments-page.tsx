// Every experiment, the newest first.
import type { Experiment } from "@solveyard/contracts";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { refreshRuns } from "../api/queries.ts";
import { experimentName, percent, plural } from "../lib/format.ts";
import { experimentPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Owner, OwnerFilter } from "../people/owners.tsx";
import { isActive } from "../runs/progress.ts";
import { COLLECTION_COLUMN, CREATED_COLUMN } from "../runs/runs-table.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { RunBadge } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

function Name({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <>
      <div className="row snug">
        <Link href={experimentPath(experiment.id)} className="name">
          {experimentName(experiment)}
        </Link>
        <Owner owner={experiment.owner} list="/experiments" />
      </div>
      <div className="hint">
        {plural(experiment.runIds.length, "run")} of {experiment.solvers.join(", ")}
      </div>
    </>
  );
}

function State({ experiment }: { experiment: Experiment }): ReactNode {
  return (
    <div className="state">
      <RunBadge run={experiment} />
      {isActive(experiment) && <span className="hint">{percent(experiment.done, experiment.total)}</span>}
    </div>
  );
}

const COLUMNS: Column<Experiment>[] = [
  { name: "Experiment", cell: (experiment) => <Name experiment={experiment} /> },
  COLLECTION_COLUMN,
  { name: "State", cell: (experiment) => <State experiment={experiment} /> },
  CREATED_COLUMN,
];

export function ExperimentsPage(): ReactNode {
  const paged = usePaged<Experiment>("/experiments", { owner: useUrlState().get("owner") }, { refresh: refreshRuns });
  const empty = (
    <Empty icon={FlaskConical} title="No experiments yet">
      To start one, give a new run of <Link href="/collections">a collection</Link> several solvers, seeds or values of
      an option.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Experiments" actions={<OwnerFilter />}>
        Runs that were started together, and ranked in one table.
      </PageHeader>
      <Card flush>
        <PagedTable label="Experiments" paged={paged} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
