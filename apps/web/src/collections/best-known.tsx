import type { BestResult, Collection, Measure } from "@solveyard/contracts";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { measuresOf } from "../boards/index.ts";
import { NONE } from "../lib/format.ts";
import { puzzlePath, runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { ExportMenu } from "../runs/export-menu.tsx";
import { findingColumns, POSITION_COLUMN, PuzzleLink } from "../runs/result-columns.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

function columnsOf({ id, kind }: Collection): Column<BestResult>[] {
  const [outcome, ...others] = findingColumns(kind);
  const link = (best: BestResult): ReactNode => (
    <PuzzleLink puzzle={best} href={puzzlePath(id, best.position, { run: best.runId })} />
  );
  function known(best: BestResult): ReactNode {
    if (best.runId === null && best.status === "cancelled") return <span className="muted">Not tried yet</span>;
    return (
      <>
        {outcome.cell(best)}
        {best.status === "unsolvable" && !best.proven && <div className="hint">An external solver's claim</div>}
      </>
    );
  }
  const source = ({ runId, solver }: BestResult): ReactNode =>
    runId === null ? (
      NONE
    ) : (
      <Link href={runPath(runId)} className="plain">
        {solver}, run {runId}
      </Link>
    );
  return [
    POSITION_COLUMN,
    { name: "Puzzle", cell: link },
    { ...outcome, cell: known },
    ...others,
    { name: "Found by", look: "wide", cell: source },
  ];
}

/** Each puzzle's best result in any run. */
export function BestKnown({ collection }: { collection: Collection }): ReactNode {
  const url = useUrlState();
  const measures = measuresOf(collection.kind);
  const by = url.pick("by", measures);
  const status = url.pick("status", ["solved", "unsolvable", "gave-up"]);
  const path = `/collections/${collection.id}/best`;
  const paged = usePaged<BestResult>(path, { by, status });
  const actions = (
    <>
      <Segments
        label="Outcome"
        value={status ?? ""}
        choices={[
          ["", "All"],
          ["solved", "Solved"],
          ["unsolvable", "Unsolvable"],
          ["gave-up", "Gave up"],
        ]}
        onChange={(value) => url.set({ status: value })}
      />
      {measures.length > 1 && (
        <Segments
          label="Shortest by"
          value={by ?? measures[0]}
          choices={measures.map((measure): [Measure, string] => [measure, `Fewest ${measure}`])}
          onChange={(value) => url.set({ by: value })}
        />
      )}
      <ExportMenu kind={collection.kind} path={`${path}/export`} params={{ by }} shown={{ status }} />
    </>
  );
  const empty = (
    <Empty icon={SearchX} title={paged.next ? "None among these puzzles" : "No puzzle has this outcome"}>
      {paged.next ? "Go on to the next page." : "Choose another outcome."}
    </Empty>
  );
  return (
    <Card title="Best known results" hint="Across all runs. A star marks a proven optimum." actions={actions} flush>
      <PagedTable
        label="Best known results"
        paged={paged}
        columns={columnsOf(collection)}
        rowKey={(best) => best.position}
        empty={empty}
        total={status ? undefined : collection.total}
      />
    </Card>
  );
}
