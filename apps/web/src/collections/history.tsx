// The runs of a collection's suite over time, as trend charts and as a table.
import type { Collection, HistoryItem, Suite } from "@solveyard/contracts";
import { History as HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { refreshRuns, useApi } from "../api/queries.ts";
import { Trends } from "../charts/index.ts";
import { Suggestions } from "../compare/suggestions.tsx";
import { TrustChoice, useTrust } from "../compare/trust.tsx";
import { compact, duration, moment, NONE, plural, rounded } from "../lib/format.ts";
import { collectionPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { isActive } from "../runs/progress.ts";
import { RunsTable } from "../runs/runs-table.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import type { Column } from "../ui/table.tsx";

const RUNS_SHOWN = 100;

const COLUMNS: Column<HistoryItem>[] = [
  { name: "Solver version", look: "wide muted", cell: (run) => <code>{run.solverVersion ?? NONE}</code> },
  { name: "PAR-2", look: "number wide", cell: (run) => duration(run.par2Ms) },
  { name: "Explored", look: "number wide", cell: (run) => compact(run.exploredPerPass) },
];

/** These count as no answer. Each shows only where some run has any. */
const DISCOUNTED = [
  ["Unconfirmed", "unconfirmed"],
  ["Wrong", "wrong"],
] as const;

function columnsOf(runs: HistoryItem[]): Column<HistoryItem>[] {
  const discounted = DISCOUNTED.filter(([, field]) => runs.some((run) => run[field] > 0)).map(
    ([name, field]): Column<HistoryItem> => ({ name, look: "number wide", cell: (run) => rounded(run[field]) }),
  );
  return [...COLUMNS, ...discounted];
}

/** `versions` come newest first, and are numbered from the oldest. */
function versionName(versions: Collection[], id: string): string {
  const index = versions.findIndex((version) => version.id === id);
  return index < 0 ? NONE : `Version ${versions.length - index}`;
}

function versionColumn(versions: Collection[]): Column<HistoryItem> {
  return { name: "Suite", look: "wide nowrap muted", cell: (run) => versionName(versions, run.collectionId) };
}

function Versions({ versions, current }: { versions: Collection[]; current: Collection }): ReactNode {
  return (
    <Notice tone="info">
      <details>
        <summary>
          {versionName(versions, current.id)} of a suite. Its {versions.length} versions share this history and a
          baseline.
        </summary>
        {versions.map(({ id, total, createdAt }) => (
          <p key={id}>
            <Link href={collectionPath(id)}>{versionName(versions, id)}</Link>: {plural(total, "puzzle")},{" "}
            {moment(createdAt)}
          </p>
        ))}
      </details>
    </Notice>
  );
}

export function History({ collection }: { collection: Collection }): ReactNode {
  const url = useUrlState();
  const axis = url.pick("axis", ["date"]) ?? "run";
  const path = `/collections/${collection.id}/history`;
  const paged = usePaged<HistoryItem>(
    path,
    { order: "desc", ...useTrust() },
    { size: RUNS_SHOWN, refresh: refreshRuns },
  );
  const runs = paged.query.data?.items ?? [];
  // The scores of a run over only some of the puzzles belong on no line.
  const whole = runs.filter((run) => run.selection === "all" && !isActive(run)).reverse();
  const versions = useApi<Suite>(apiUrl(`/collections/${collection.id}/suite`)).data?.versions ?? [];
  const start = (
    <Link href={withParams("/submit", { collection: collection.id })} className="button primary">
      Start a run
    </Link>
  );
  const empty = (
    <Empty icon={HistoryIcon} title="No runs yet" action={<May right="submit">{start}</May>}>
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
      onChange={(value) => url.adjust({ axis: value === "date" ? value : null })}
    />
  );
  return (
    <>
      {versions.length > 1 && <Versions versions={versions} current={collection} />}
      <Suggestions limit={1} collectionId={collection.id} />
      <TrustChoice matters={runs.some((run) => run.unconfirmed > 0)} />
      {whole.length > 1 && (
        <Card
          title="Trends"
          hint="One line for each solver and its settings, which breaks where the puzzles change. A point opens its run."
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
        <RunsTable
          paged={paged}
          columns={versions.length > 1 ? [versionColumn(versions), ...columnsOf(runs)] : columnsOf(runs)}
          empty={empty}
        />
      </Card>
    </>
  );
}
