import type { Collection, HistoryItem } from "@solveyard/contracts";
import { History as HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { refreshRuns } from "../api/queries.ts";
import { Trends } from "../charts/index.ts";
import { Suggestions } from "../compare/suggestions.tsx";
import { compact, duration, NONE } from "../lib/format.ts";
import { withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { isActive } from "../runs/progress.ts";
import { RunsTable } from "../runs/runs-table.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import type { Column } from "../ui/table.tsx";

const RUNS_SHOWN = 100;

const COLUMNS: Column<HistoryItem>[] = [
  { name: "Version", look: "wide muted", cell: (run) => <code>{run.solverVersion ?? NONE}</code> },
  { name: "PAR-2", look: "number wide", cell: (run) => duration(run.par2Ms) },
  { name: "Explored", look: "number wide", cell: (run) => compact(run.exploredPerPass) },
];

/** A collection's runs over time. */
export function History({ collection }: { collection: Collection }): ReactNode {
  const url = useUrlState();
  const axis = url.pick("axis", ["date"]) ?? "run";
  const path = `/collections/${collection.id}/history`;
  const paged = usePaged<HistoryItem>(path, { order: "desc" }, { size: RUNS_SHOWN, refresh: refreshRuns });
  // A retry covers only some of the puzzles, so its scores belong on no line.
  const whole = (paged.query.data?.items ?? []).filter((run) => run.parentId === null && !isActive(run)).reverse();
  const start = (
    <Link href={withParams("/submit", { collection: collection.id })} className="button primary">
      Start a run
    </Link>
  );
  const empty = (
    <Empty icon={HistoryIcon} title="No runs yet" action={start}>
      From the second run on, charts show how the results change.
    </Empty>
  );
  const axes = (
    <Segments
      label="Horizontal axis"
      value={axis}
      choices={[
        ["run", "By run"],
        ["date", "By date"],
      ]}
      onChange={(value) => url.set({ axis: value === "date" ? value : null })}
    />
  );
  return (
    <>
      <Suggestions limit={1} collectionId={collection.id} />
      {whole.length > 1 && (
        <Card
          title="Trends"
          hint="One line for each solver and its settings, without retries. A point opens its run."
          actions={axes}
        >
          <Boundary>
            <Trends runs={whole} axis={axis} />
          </Boundary>
        </Card>
      )}
      <Card
        title="Runs"
        hint="PAR-2 is the mean CPU time, with an unanswered puzzle counted at twice the time limit."
        flush
      >
        <RunsTable paged={paged} columns={COLUMNS} empty={empty} />
      </Card>
    </>
  );
}
