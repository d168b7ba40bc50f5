import type { Result, Run } from "@solveyard/contracts";
import { Hourglass, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { usePaged } from "../api/paging.ts";
import { count } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { SearchBox, Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { outcomeLabel, STATUSES } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable, type Sorting } from "../ui/table.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { findingColumns, POSITION_COLUMN, PuzzleLink } from "./result-columns.tsx";

function columnsOf(run: Run): Column<Result>[] {
  const repeated = run.repeats > 1;
  const link = (result: Result): ReactNode => (
    <>
      <PuzzleLink
        puzzle={result}
        href={puzzlePath(run.collectionId, result.position, { run: run.id, repeat: repeated ? result.repeat : null })}
      />
      {repeated && <div className="hint narrow">Repeat {result.repeat}</div>}
    </>
  );
  return [
    POSITION_COLUMN,
    { name: "Puzzle", sort: "title", cell: link },
    ...(repeated ? [{ name: "Repeat", look: "number tight wide", cell: (result: Result) => result.repeat }] : []),
    ...findingColumns(run.kind),
  ];
}

/** A run's results, which the server searches, filters and sorts. */
export function Results({ run, revision }: { run: Run; revision: string }): ReactNode {
  const url = useUrlState();
  const columns = columnsOf(run);
  const status = url.pick("status", STATUSES);
  const q = url.get("q");
  const sort = columns.find((column) => column.sort === url.get("sort"))?.sort ?? "position";
  const order = url.pick("order", ["asc", "desc"]) ?? "asc";
  const paged = usePaged<Result>(`/runs/${run.id}/results`, { status, q, sort, order }, { revision });

  function change(next: string): void {
    // Of times and sizes, the largest are the ones that people look for.
    const largestFirst = next !== "position" && next !== "title" && next !== "status";
    url.set({ sort: next, order: (next === sort ? order === "asc" : largestFirst) ? "desc" : "asc" });
  }
  const sorting: Sorting = { sort, order, change };
  const choice = (value: string, label: string, total: number): [string, ReactNode] => [
    value,
    <>
      {label} <span className="tally">{count(total)}</span>
    </>,
  ];
  const offered = STATUSES.filter((name) => run.counts[name] > 0 || name === status);
  const reordered = sort === "position" && order === "asc" ? {} : { sort, order };
  const filters = (
    <>
      <Segments
        label="Outcome"
        value={status ?? ""}
        choices={[
          choice("", "All", run.done),
          ...offered.map((name) => choice(name, outcomeLabel(run.kind, name), run.counts[name])),
        ]}
        onChange={(value) => url.set({ status: value })}
      />
      <SearchBox label="Search titles and files" value={q} onChange={(value) => url.set({ q: value })} />
      <ExportMenu kind={run.kind} path={`/runs/${run.id}/export`} shown={{ status, q, ...reordered }} />
    </>
  );
  const empty =
    q || status ? (
      <Empty icon={SearchX} title="No result matches">
        Try fewer letters, or another outcome.
      </Empty>
    ) : (
      <Empty icon={Hourglass} title="No results yet">
        They appear here as the workers finish them.
      </Empty>
    );
  const starred = paged.query.data?.items.some((result) => result.optimal !== null);
  return (
    <Card title="Results" hint={starred && "A star marks a proven optimum."} actions={filters} flush>
      <PagedTable
        label="Results"
        paged={paged}
        columns={columns}
        rowKey={(result) => `${result.position}.${result.repeat}`}
        sorting={sorting}
        empty={empty}
        total={q ? undefined : status ? run.counts[status] : run.done}
      />
    </Card>
  );
}
