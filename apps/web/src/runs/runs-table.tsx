// The table of runs that every list of them uses.
import type { Run } from "@solveyard/contracts";
import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { KindLabel } from "../api/catalogue.tsx";
import type { Paged } from "../api/paging.ts";
import { count, plural, rate, roughly, runName, sentence } from "../lib/format.ts";
import { collectionPath, compareManyPath, runPath } from "../lib/paths.ts";
import { Owner } from "../people/owners.tsx";
import { Ago } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts, RunBadge } from "../ui/outcome.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { TickBar, useTicks } from "../ui/ticks.tsx";
import { isActive, leftovers, paceOf } from "./progress.ts";
import { StateButtons } from "./run-actions.tsx";
import { BaselineBadge, SettingsText, Tags } from "./run-summary.tsx";

function Name({ run }: { run: Run }): ReactNode {
  return (
    <>
      <div className="row snug">
        <Link href={runPath(run.id)} className="name">
          {runName(run)}
        </Link>
        <BaselineBadge run={run} />
        <Tags tags={run.tags} />
        <Owner owner={run.owner} list="/" />
      </div>
      <div className="hint">
        <SettingsText run={run} />
      </div>
      <div className="hint narrow">{run.collectionName}</div>
    </>
  );
}

export function RunProgress({ run }: { run: Run }): ReactNode {
  const { perSecond, leftMs } = paceOf(run, Date.now());
  return (
    <div className="progress">
      <OutcomeBar run={run} />
      <OutcomeCounts run={run} />
      {isActive(run) && (
        <div className="hint">
          {count(run.done)} of {count(run.total)}
          {perSecond !== null && leftMs !== null && ` · ${rate(perSecond)} · about ${roughly(leftMs)} left`}
          {run.waiting && ` · ${sentence(run.waiting)}`}
        </div>
      )}
    </div>
  );
}

function State({ run }: { run: Run }): ReactNode {
  return (
    <div className="state">
      <RunBadge run={run} />
      <StateButtons run={run} terse />
    </div>
  );
}

export const COLLECTION_COLUMN: Column<Pick<Run, "collectionId" | "collectionName" | "kind">> = {
  name: "Collection",
  look: "wide",
  cell: (run) => (
    <>
      <Link href={collectionPath(run.collectionId)} className="plain">
        {run.collectionName}
      </Link>
      <div className="hint">
        <KindLabel kind={run.kind} />
      </div>
    </>
  ),
};

export const CREATED_COLUMN: Column<{ createdAt: string }> = {
  name: "Created",
  look: "wide number muted",
  cell: ({ createdAt }) => <Ago time={createdAt} />,
};

interface RunsTableProps<Row> {
  paged: Paged<Row>;
  /** Shown between a run's name and its outcomes. */
  columns: Column<Row>[];
  empty: ReactNode;
}

/** Runs with their live progress, and tick boxes for comparing them. */
export function RunsTable<Row extends Run>({ paged, columns, empty }: RunsTableProps<Row>): ReactNode {
  const ticks = useTicks((run: Row) => run.id);
  const { ticked } = ticks;
  const all: Column<Row>[] = [
    { name: "Select", look: "tight unnamed", cell: (run) => ticks.box(run, `Select ${runName(run)} for comparison`) },
    { name: "Run", cell: (run) => <Name run={run} /> },
    ...columns,
    {
      name: "Outcomes",
      look: "outcomes",
      cell: (run) => (
        <>
          <RunProgress run={run} />
          <div className="narrow">{(run.incomplete || leftovers(run) > 0) && <State run={run} />}</div>
        </>
      ),
    },
    { name: "State", look: "wide", cell: (run) => <State run={run} /> },
    CREATED_COLUMN,
  ];
  return (
    <>
      <PagedTable label="Runs" paged={paged} columns={all} rowKey={(run) => run.id} empty={empty} />
      <TickBar ticks={ticks} status={ticked.length > 1 ? plural(ticked.length, "run") : "Tick another run"}>
        {ticked.length > 1 && (
          <Link href={compareManyPath(ticked)} className="button primary">
            <GitCompareArrows /> {ticked.length > 2 ? "Open the report" : "Compare selected"}
          </Link>
        )}
      </TickBar>
    </>
  );
}
