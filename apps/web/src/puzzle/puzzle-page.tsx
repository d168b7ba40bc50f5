import type { Collection, EntryDetail, Page, PuzzleResult } from "@solveyard/contracts";
import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, FileX, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl, getText } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { IDLE_MS, useApi, useCollection } from "../api/queries.ts";
import { boardOf, measuresOf } from "../boards/index.ts";
import { count, puzzleName, runName, sentence } from "../lib/format.ts";
import { collectionPath, puzzlePath, runPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { findingColumns } from "../runs/result-columns.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty, Failure, Loaded, Notice } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { bestOf, resultOf } from "./choose-result.ts";
import { PuzzleCard, ResultCard } from "./side-cards.tsx";

interface PuzzleProps {
  collection: Collection;
  entry: EntryDetail;
}

function nameOfRun({ runId, label }: PuzzleResult): string {
  return runName({ id: runId, label });
}

function keyOf({ runId, position, repeat }: PuzzleResult): string {
  return `${runId}.${position}.${repeat}`;
}

function Header({ collection, entry, chosen }: PuzzleProps & { chosen?: PuzzleResult }): ReactNode {
  const run = useUrlState().get("run");
  const trail: [string, string][] = [[collection.name, collectionPath(collection.id, { tab: "puzzles" })]];
  if (run && chosen) trail.push([nameOfRun(chosen), runPath(chosen.runId)]);
  const neighbour = (position: number, label: string, icon: ReactNode): ReactNode =>
    position >= 1 && position <= collection.total ? (
      <Link
        href={puzzlePath(collection.id, position, { run })}
        className="button icon"
        aria-label={label}
        title={label}
      >
        {icon}
      </Link>
    ) : (
      <button type="button" className="button icon" aria-label={label} disabled>
        {icon}
      </button>
    );
  const actions = (
    <>
      {neighbour(entry.position - 1, "Previous puzzle", <ChevronLeft />)}
      <span className="muted">
        {count(entry.position)} of {count(collection.total)}
      </span>
      {neighbour(entry.position + 1, "Next puzzle", <ChevronRight />)}
    </>
  );
  return (
    <PageHeader title={puzzleName(entry)} trail={trail} actions={actions}>
      {entry.file}, line {entry.line}
    </PageHeader>
  );
}

function Board({ kind, text, result }: { kind: string; text: string; result?: PuzzleResult }): ReactNode {
  const url = result?.solutionUrl;
  const long = useQuery({ queryKey: [url], queryFn: ({ signal }) => getText(url ?? "", signal), enabled: !!url });
  const solution = (url ? long.data : result?.solution) ?? null;
  const View = boardOf(kind);
  return (
    <div className="stack">
      <Failure error={long.error} />
      <Boundary key={result && `${keyOf(result)}.${solution === null}`}>
        <View text={text} solution={solution} stats={result?.stats ?? {}} />
      </Boundary>
    </div>
  );
}

function columnsOf({ collection, entry }: PuzzleProps): Column<PuzzleResult>[] {
  function name(result: PuzzleResult): ReactNode {
    const { runId, repeat, collectionId, position } = result;
    const elsewhere =
      collectionId !== collection.id ? "another collection" : position !== entry.position && `no. ${position}`;
    return (
      <>
        <Link
          href={puzzlePath(collectionId, position, { run: runId, repeat: repeat > 1 ? repeat : null })}
          className="name"
        >
          {nameOfRun(result)}
        </Link>
        <div className="hint">
          {[result.solver, repeat > 1 && `repeat ${repeat}`, elsewhere].filter(Boolean).join(" · ")}
        </div>
      </>
    );
  }
  return [
    { name: "Run", cell: name },
    { name: "Version", look: "wide muted", cell: (result) => <code>{result.solverVersion}</code> },
    ...findingColumns(entry.kind),
    { name: "When", look: "number wide muted", cell: (result) => <Ago time={result.runCreatedAt} /> },
  ];
}

function ValidPuzzle({ collection, entry, text }: PuzzleProps & { text: string }): ReactNode {
  const url = useUrlState();
  const runId = url.get("run");
  const path = `/collections/${collection.id}/puzzles/${entry.position}/results`;
  const paged = usePaged<PuzzleResult>(path, {}, { refresh: () => IDLE_MS });
  const wanted = { runId, position: entry.position, repeat: Number(url.get("repeat")) || 1 };
  const pick = ({ items }: Page<PuzzleResult>): PuzzleResult | undefined =>
    runId ? resultOf(items, wanted) : bestOf(items, measuresOf(entry.kind));
  // Once there is a result to show, a newer one must not take its place in the middle of a replay.
  const candidates = useApi<Page<PuzzleResult>>(apiUrl(path, { runId, limit: runId ? 1000 : 100 }), {
    refresh: (page) => pick(page) === undefined && IDLE_MS,
    keep: true,
  });
  const chosen = candidates.data && pick(candidates.data);
  const empty = (
    <Empty icon={Play} title="No run has tried this puzzle">
      <Link href={withParams("/submit", { collection: collection.id })}>Start a run</Link> of its collection.
    </Empty>
  );
  return (
    <>
      <Header collection={collection} entry={entry} chosen={chosen} />
      {entry.warnings.length > 0 && (
        <Notice tone="warning">
          <p className="lines">{entry.warnings.map(sentence).join("\n")}</p>
        </Notice>
      )}
      {runId && candidates.isSuccess && !candidates.isPlaceholderData && !chosen && (
        <Notice tone="info">
          Run {runId} has no result for this puzzle.{" "}
          <Link href={puzzlePath(collection.id, entry.position)}>Show the best one</Link>
        </Notice>
      )}
      <div className="split top">
        <Loaded query={candidates}>{() => <Board kind={entry.kind} text={text} result={chosen} />}</Loaded>
        <div className="stack">
          {chosen && <ResultCard result={chosen} />}
          <PuzzleCard collectionId={collection.id} entry={entry} text={text} />
        </div>
      </div>
      <Card title="In every run" hint="Choose a run to see its answer above. A star marks a proven optimum." flush>
        <PagedTable
          label="Results in every run"
          paged={paged}
          columns={columnsOf({ collection, entry })}
          rowKey={keyOf}
          isCurrent={(result) => chosen !== undefined && keyOf(result) === keyOf(chosen)}
          empty={empty}
        />
      </Card>
    </>
  );
}

function Puzzle({ collection, entry }: PuzzleProps): ReactNode {
  if (entry.text !== null) return <ValidPuzzle collection={collection} entry={entry} text={entry.text} />;
  return (
    <>
      <Header collection={collection} entry={entry} />
      <Card>
        <Empty
          icon={FileX}
          title="This puzzle is invalid"
          action={<Link href="/submit">Submit it again once mended</Link>}
        >
          {sentence(entry.message ?? "")}
        </Empty>
      </Card>
    </>
  );
}

export function PuzzlePage({ collectionId, position }: { collectionId: string; position: number }): ReactNode {
  const collection = useCollection(collectionId);
  const entry = useApi<EntryDetail>(apiUrl(`/collections/${encodeURIComponent(collectionId)}/puzzles/${position}`));
  return (
    <Loaded query={collection} title="Puzzle">
      {(owner) => (
        <Loaded query={entry} title="Puzzle">
          {(found) => <Puzzle collection={owner} entry={found} />}
        </Loaded>
      )}
    </Loaded>
  );
}
