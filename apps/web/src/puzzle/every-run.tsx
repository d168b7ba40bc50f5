// A puzzle's results in every run of every collection. Choosing one shows it on the board.
import type { BestResult, EntryDetail, PuzzleResult } from "@solveyard/contracts";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearch } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { usePaged } from "../api/paging.ts";
import { IDLE_MS } from "../api/queries.ts";
import { runName } from "../lib/format.ts";
import { puzzlePath, withParams } from "../lib/paths.ts";
import { May } from "../people/me.ts";
import { findingColumns } from "../runs/result-columns.tsx";
import { Ago, Card } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedList, Table } from "../ui/table.tsx";
import { withProvenOptimum } from "./shown-result.ts";

export function keyOf({ runId, position, repeat }: PuzzleResult): string {
  return `${runId}.${position}.${repeat}`;
}

interface EveryRunProps {
  collectionId: string;
  entry: EntryDetail;
  shown?: PuzzleResult | null;
  best?: BestResult;
}

export function EveryRun({ collectionId, entry, shown, best }: EveryRunProps): ReactNode {
  const here = `${puzzlePath(collectionId, entry.position)}?${useSearch()}`;
  const path = `/collections/${collectionId}/puzzles/${entry.position}/results`;
  const paged = usePaged<PuzzleResult>(path, {}, { refresh: () => IDLE_MS });
  const isShown = (result: PuzzleResult): boolean => !!shown && keyOf(result) === keyOf(shown);
  function name(result: PuzzleResult): ReactNode {
    const { runId, label, solver, repeat, position } = result;
    const elsewhere =
      result.collectionId !== collectionId ? "another collection" : position !== entry.position && `no. ${position}`;
    const there = puzzlePath(result.collectionId, position, { run: runId, repeat: repeat > 1 ? repeat : null });
    return (
      <>
        <Link
          href={isShown(result) ? here : there}
          replace={isShown(result)}
          onClick={() => scrollTo(0, 0)}
          className="name"
        >
          {runName({ id: runId, label })}
        </Link>
        <div className="hint">{[solver, repeat > 1 && `repeat ${repeat}`, elsewhere].filter(Boolean).join(" · ")}</div>
      </>
    );
  }
  const columns: Column<PuzzleResult>[] = [
    { name: "Run", cell: name },
    { name: "Version", look: "wide muted", cell: (result) => <code>{result.solverVersion}</code> },
    ...findingColumns(useKind(entry.kind)),
    { name: "When", look: "number wide muted", cell: (result) => <Ago time={result.runCreatedAt} /> },
  ];
  const start = (
    <May right="submit">
      <Link href={withParams("/submit", { collection: collectionId })} className="button">
        Start a run
      </Link>
    </May>
  );
  const label = "Results in every run";
  return (
    <Card title="In every run" hint="Choose a run to see its answer above. A star marks a proven optimum." flush>
      <PagedList
        label={label}
        paged={paged}
        empty={<Empty icon={Play} title="No run has tried this puzzle" action={start} />}
      >
        {(results) => (
          <Table
            label={label}
            columns={columns}
            rows={results.map((result) => withProvenOptimum(result, best))}
            rowKey={keyOf}
            isCurrent={isShown}
          />
        )}
      </PagedList>
    </Card>
  );
}
