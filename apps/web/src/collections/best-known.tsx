// Each puzzle's best result in any run of any collection, as a table or as a gallery.
import type { BestResult, Collection, KindInfo, Status } from "@solveyard/contracts";
import { Play, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { usePaged } from "../api/paging.ts";
import { IDLE_MS } from "../api/queries.ts";
import { NONE, runName } from "../lib/format.ts";
import { puzzlePath, runPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { ExportMenu } from "../runs/export-menu.tsx";
import { findingColumns, POSITION_COLUMN, PuzzleLink } from "../runs/result-columns.tsx";
import { RunLink } from "../runs/run-names.tsx";
import { ListSearch, Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { outcomeLabel } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedList, Table } from "../ui/table.tsx";
import { BestChoice, useBestChoice } from "./best-choice.tsx";
import { Gallery } from "./gallery.tsx";

const FILTERS: Status[] = ["solved", "unsolvable", "gave-up"];

/** It fills the last row of a gallery that is 2, 3, 4, 6 or 8 boards wide. */
const BOARDS_SHOWN = 96;

type Row = BestResult & { href: string };

function isUntried({ runId, status }: BestResult): boolean {
  return runId === null && status === "cancelled";
}

function Source({ best, collectionId }: { best: BestResult; collectionId: string }): ReactNode {
  const { runId, runLabel, solver, sourceCollectionId, provenBy } = best;
  if (runId === null) return NONE;
  return (
    <>
      <Link href={runPath(runId)} className="plain">
        {runName({ id: runId, label: runLabel })}
      </Link>
      <div className="hint">
        {solver}
        {sourceCollectionId !== collectionId && " · another collection"}
        {provenBy && provenBy !== runId && (
          <>
            {" · proven by "}
            <RunLink id={provenBy} />
          </>
        )}
      </div>
    </>
  );
}

function columnsOf(collectionId: string, kind: KindInfo, ranking?: string): Column<Row>[] {
  const [outcome, ...others] = findingColumns(kind, ranking);
  return [
    POSITION_COLUMN,
    { name: "Puzzle", cell: (row) => <PuzzleLink puzzle={row} href={row.href} /> },
    { ...outcome, cell: (row) => (isUntried(row) ? <span className="muted">Not tried yet</span> : outcome.cell(row)) },
    ...others,
    { name: "Found by", look: "wide", cell: (row) => <Source best={row} collectionId={collectionId} /> },
  ];
}

export function BestKnown({ collection, gallery }: { collection: Collection; gallery?: boolean }): ReactNode {
  const { id } = collection;
  const url = useUrlState();
  const kind = useKind(collection.kind);
  const choice = useBestChoice(kind);
  const filter = { status: url.pick("status", FILTERS), q: url.get("q") };
  const path = `/collections/${id}/best`;
  const paged = usePaged<BestResult>(
    path,
    { ...choice, ...filter },
    { refresh: () => IDLE_MS, size: gallery ? BOARDS_SHOWN : undefined },
  );
  const toRow = (best: BestResult): Row => ({ ...best, href: puzzlePath(id, best.position, choice) });
  const actions = (
    <>
      <Segments
        label="Outcome"
        value={filter.status ?? ""}
        choices={[["", "All"], ...FILTERS.map((status): [string, string] => [status, outcomeLabel(kind.name, status)])]}
        onChange={(status) => url.set({ status })}
      />
      {!gallery && <BestChoice kind={kind} />}
      <ListSearch label="Search titles and files" />
      <ExportMenu kind={kind.name} path={`${path}/export`} params={choice} shown={filter} />
      <May right="submit">
        <Link href={withParams("/submit", { collection: id, unsolved: "true" })} className="button">
          <Play /> Solve the rest
        </Link>
      </May>
    </>
  );
  const empty = (
    <Empty icon={SearchX} title={paged.next ? "None among these puzzles" : "No puzzle matches"}>
      {paged.next ? "Go on to the next page." : "Try fewer letters, or another outcome."}
    </Empty>
  );
  const [title, hint] = gallery
    ? ["Gallery", "Coloured by the best known outcome."]
    : ["Best known results", "Across all runs and collections. A star marks a proven optimum."];
  return (
    <Card title={title} hint={hint} actions={actions} flush>
      <PagedList
        label={title}
        paged={paged}
        empty={empty}
        total={filter.status || filter.q ? undefined : collection.total}
      >
        {(items) =>
          gallery ? (
            <Gallery
              collectionId={id}
              kind={kind.name}
              tiles={items.map((best) => ({ ...toRow(best), status: isUntried(best) ? null : best.status }))}
            />
          ) : (
            <Table
              label={title}
              columns={columnsOf(id, kind, choice.by)}
              rows={items.map(toRow)}
              rowKey={(row) => row.position}
            />
          )
        }
      </PagedList>
    </Card>
  );
}
