// A run's results, which the server searches, filters and sorts, as a table or as a gallery.
import {
  type JoinedCounts,
  type KindInfo,
  type ListedResult,
  type ResultCounts,
  type Run,
  STATUSES,
} from "@solveyard/contracts";
import { Hourglass, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { useApi } from "../api/queries.ts";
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
import { type NameOf, useRunNames } from "./run-names.tsx";

type Row = ListedResult & { href: string };

function columnsOf(kind: KindInfo, nameOf: NameOf): Column<Row>[] {
  const name = (row: Row): ReactNode => (
    <>
      <PuzzleLink puzzle={row} href={row.href} />
      <div className="hint">
        {[row.repeat > 1 && `Repeat ${row.repeat}`, row.runId && `From ${nameOf(row.runId)}`]
          .filter(Boolean)
          .join(" · ")}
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

function OutcomeFilter({ kind, counts, total: all }: ResultCounts & { kind: string }): ReactNode {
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

function ScopeSwitch({ run, joined }: { run: Run; joined: boolean }): ReactNode {
  const url = useUrlState();
  return (
    <Segments
      label="Results to list"
      value={joined ? "true" : ""}
      choices={[
        ["", run.parentId ? "This retry" : "This run"],
        ["true", "Joined"],
      ]}
      onChange={(value) => url.set({ joined: value })}
    />
  );
}

interface ResultsProps {
  run: Run;
  revision: string;
  /** Given for a retry and for a retried run, whose results can be listed together. */
  family?: JoinedCounts;
}

export function Results({ run, revision, family }: ResultsProps): ReactNode {
  const url = useUrlState();
  const joined = url.pick("joined", ["true"]);
  const columns = columnsOf(useKind(run.kind), useRunNames(family?.runIds ?? []));
  const sorting = useSorting(columns);
  const gallery = useGalleryView(run.kind);
  const { sort, order } = sorting;
  const filter = { status: url.pick("status", STATUSES), q: url.get("q") };
  const shown = sort === "position" && order === "asc" ? filter : { ...filter, sort, order };
  const scope = { joined };
  const paged = usePaged<ListedResult>(`/runs/${run.id}/results`, { ...shown, ...scope }, { revision });
  const found = useApi<ResultCounts>(apiUrl(`/runs/${run.id}/counts`, { q: filter.q, joined }), {
    revision,
    enabled: filter.q !== "",
    keep: true,
  });
  const tally = (filter.q && found.data) || (joined && family) || { counts: run.counts, total: run.done };
  const toRow = (result: ListedResult): Row => ({
    ...result,
    href: puzzlePath(run.collectionId, result.position, {
      run: result.runId ?? run.id,
      repeat: result.repeat > 1 ? result.repeat : null,
    }),
  });
  const actions = (
    <>
      {(family || joined) && <ScopeSwitch run={run} joined={joined !== undefined} />}
      <OutcomeFilter kind={run.kind} counts={tally.counts} total={tally.total} />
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
        total={filter.status ? tally.counts[filter.status] : tally.total}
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
