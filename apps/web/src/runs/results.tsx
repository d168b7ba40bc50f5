// A run's results, which the server searches, filters and sorts, as a table or as a gallery.
import { type JoinedCounts, type KindInfo, type ListedResult, type Run, STATUSES } from "@solveyard/contracts";
import { Hourglass, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useKind } from "../api/catalogue.tsx";
import { usePaged } from "../api/paging.ts";
import { Gallery, useGalleryView, ViewSwitch } from "../collections/gallery.tsx";
import { count } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { ListSearch, Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { outcomeLabel } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedList, type Sorting, Table } from "../ui/table.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { findingColumns, POSITION_COLUMN, PuzzleLink } from "./result-columns.tsx";

type Row = ListedResult & { href: string };

function columnsOf(kind: KindInfo): Column<Row>[] {
  const name = (row: Row): ReactNode => (
    <>
      <PuzzleLink puzzle={row} href={row.href} />
      <div className="hint">
        {[row.repeat > 1 && `Repeat ${row.repeat}`, row.runId && `From run ${row.runId}`].filter(Boolean).join(" · ")}
      </div>
    </>
  );
  return [POSITION_COLUMN, { name: "Puzzle", sort: "title", cell: name }, ...findingColumns(kind)];
}

function useSorting(columns: Column<Row>[]): Sorting {
  const url = useUrlState();
  const sort = columns.find((column) => column.sort === url.get("sort"))?.sort ?? "position";
  const order = url.pick("order", ["asc", "desc"]) ?? "asc";
  function change(next: string): void {
    // Of times and sizes, the largest are the ones that people look for.
    const largestFirst = next !== "position" && next !== "title" && next !== "status";
    url.set({ sort: next, order: (next === sort ? order === "asc" : largestFirst) ? "desc" : "asc" });
  }
  return { sort, order, change };
}

function OutcomeFilter({ kind, counts, all }: Pick<Run, "kind" | "counts"> & { all: number }): ReactNode {
  const url = useUrlState();
  const status = url.pick("status", STATUSES);
  const choice = (value: string, label: string, total: number): [string, ReactNode] => [
    value,
    <>
      {label} <span className="tally">{count(total)}</span>
    </>,
  ];
  const offered = STATUSES.filter((name) => counts[name] > 0 || name === status);
  return (
    <Segments
      label="Outcome"
      value={status ?? ""}
      choices={[choice("", "All", all), ...offered.map((name) => choice(name, outcomeLabel(kind, name), counts[name]))]}
      onChange={(value) => url.set({ status: value })}
    />
  );
}

function NoResults({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <Empty icon={SearchX} title="No result matches">
      Try fewer letters, or another outcome.
    </Empty>
  ) : (
    <Empty icon={Hourglass} title="No results yet">
      They appear here as the workers finish them.
    </Empty>
  );
}

interface ResultsProps {
  run: Run;
  revision: string;
  /** Given to list a retry's results together with those of the runs before it. */
  joined?: JoinedCounts;
}

export function Results({ run, revision, joined }: ResultsProps): ReactNode {
  const url = useUrlState();
  const columns = columnsOf(useKind(run.kind));
  const sorting = useSorting(columns);
  const gallery = useGalleryView(run.kind);
  const { sort, order } = sorting;
  const filter = { status: url.pick("status", STATUSES), q: url.get("q") };
  const shown = sort === "position" && order === "asc" ? filter : { ...filter, sort, order };
  const scope = { joined: joined && "true" };
  const paged = usePaged<ListedResult>(`/runs/${run.id}/results`, { ...shown, ...scope }, { revision });
  const { counts } = joined ?? run;
  const all = STATUSES.reduce((sum, status) => sum + counts[status], 0);
  const toRow = (result: ListedResult): Row => ({
    ...result,
    href: puzzlePath(run.collectionId, result.position, {
      run: result.runId ?? run.id,
      repeat: result.repeat > 1 ? result.repeat : null,
    }),
  });
  const actions = (
    <>
      <OutcomeFilter kind={run.kind} counts={counts} all={all} />
      <ViewSwitch kind={run.kind} />
      <ListSearch label="Search titles and files" />
      <ExportMenu kind={run.kind} path={`/runs/${run.id}/export`} params={scope} shown={shown} />
    </>
  );
  const starred = !gallery && paged.query.data?.items.some((result) => result.optimal !== null);
  return (
    <Card
      title={joined ? "Joined results" : "Results"}
      hint={starred && "A star marks a proven optimum."}
      actions={actions}
      flush
    >
      <PagedList
        label="Results"
        paged={paged}
        empty={<NoResults filtered={Boolean(filter.q || filter.status)} />}
        total={filter.q ? undefined : filter.status ? counts[filter.status] : all}
      >
        {(results) =>
          gallery ? (
            <Gallery collectionId={run.collectionId} kind={run.kind} tiles={results.map(toRow)} />
          ) : (
            <Table
              label="Results"
              columns={columns}
              rows={results.map(toRow)}
              rowKey={(row) => row.href}
              sorting={sorting}
            />
          )
        }
      </PagedList>
    </Card>
  );
}
