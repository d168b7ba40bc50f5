// One puzzle: its board with the replay of one result, and its results in every run.
import type { Collection, EntryDetail, PuzzleResult, Run } from "@solveyard/contracts";
import type { Labels } from "@solveyard/solver/study";
import { ChevronLeft, ChevronRight, FileX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { useApi, useCollection, useText } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { useBestChoice } from "../collections/best-choice.tsx";
import { count, puzzleName, runName } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { collectionPath, puzzlePath, runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { MendLink } from "../submit/pasted.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { CopyButton } from "../ui/controls.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { both, Empty, Loaded, Notice } from "../ui/states.tsx";
import { EveryRun, keyOf } from "./every-run.tsx";
import { PuzzleCard } from "./puzzle-card.tsx";
import { LogCard, ResultCard } from "./result-card.tsx";
import { useShownResult, VIA_BEST } from "./shown-result.ts";
import { useLabels } from "./use-labels.ts";

interface PuzzleProps {
  collection: Collection;
  entry: EntryDetail;
}

function Header({ collection, entry, shown }: PuzzleProps & { shown?: PuzzleResult | null }): ReactNode {
  const url = useUrlState();
  const run = url.get("via") === VIA_BEST.via ? "" : url.get("run");
  const kept = { run, ...useBestChoice(useKind(entry.kind)) };
  const trail: [string, string][] = [[collection.name, collectionPath(collection.id, { tab: "puzzles" })]];
  if (run && shown) trail.push([runName({ id: shown.runId, label: shown.label }), runPath(shown.runId)]);
  const neighbour = (position: number, label: string, icon: ReactNode): ReactNode =>
    position >= 1 && position <= collection.total ? (
      <Link href={puzzlePath(collection.id, position, kept)} className="button icon" aria-label={label} title={label}>
        {icon}
      </Link>
    ) : (
      <button type="button" className="button icon" aria-label={label} disabled>
        {icon}
      </button>
    );
  const actions = (
    <>
      <CopyButton text={() => location.href}>Copy link</CopyButton>
      {neighbour(entry.position - 1, "Previous puzzle", <ChevronLeft />)}
      <span className="muted">
        {count(entry.position)} of {count(collection.total)}
      </span>
      {neighbour(entry.position + 1, "Next puzzle", <ChevronRight />)}
    </>
  );
  // On a phone the result's card lies below the board, which for a formula is a long way down.
  const outcome = shown && (
    <span className="narrow">
      <Outcome {...shown} />
    </span>
  );
  return (
    <PageHeader title={puzzleName(entry)} trail={trail} badge={outcome} actions={actions}>
      {entry.file}, line {entry.line}
    </PageHeader>
  );
}

function Board({
  collection,
  entry,
  text,
  result,
  labels,
}: PuzzleProps & { text: string; result: PuzzleResult | null; labels: Labels | undefined }): ReactNode {
  const chosen = result?.solution
    ? { runId: result.runId, sourcePosition: result.position, repeat: result.repeat }
    : {};
  const picturesUrl = apiUrl(`/collections/${collection.id}/puzzles/${entry.position}/pictures`, chosen);
  const long = useText(result?.solutionUrl);
  const { Board: View } = viewOf(entry.kind);
  const fault = result?.reason ? { at: result.failedAt } : undefined;
  const draw = (solution: string | null): ReactNode => (
    <Boundary>
      <View
        picturesUrl={picturesUrl}
        text={text}
        solution={solution}
        fault={fault}
        core={result?.core ?? labels?.core}
        labels={labels}
        stats={result?.stats ?? {}}
      />
    </Boundary>
  );
  if (!result?.solutionUrl) return draw(result?.solution ?? null);
  return (
    <Loaded query={long} waiting="Loading the solution…">
      {draw}
    </Loaded>
  );
}

/** The run may also be in the bin, or gone. */
function NoResult({ runId, bestPath }: { runId: string; bestPath: string }): ReactNode {
  const { data: run, error } = useApi<Run>(apiUrl(`/runs/${encodeURIComponent(runId)}`));
  if (!run && !error) return null;
  return (
    <Notice tone="info">
      {run ? `${runName(run)} has no result for this puzzle` : worded(error?.message ?? "")}.{" "}
      <Link href={bestPath}>Show the best known result</Link>
    </Notice>
  );
}

function ValidPuzzle({ collection, entry, text }: PuzzleProps & { text: string }): ReactNode {
  const runId = useUrlState().get("run");
  const { result, best } = useShownResult(collection.id, entry);
  const shown = result.data;
  const labels = useLabels(entry.kind, text);
  const bestPath = puzzlePath(collection.id, entry.position, useBestChoice(useKind(entry.kind)));
  return (
    <>
      <Header collection={collection} entry={entry} shown={shown} />
      {entry.warnings.length > 0 && (
        <Notice tone="warning">
          <p className="lines">{entry.warnings.map(worded).join("\n")}</p>
        </Notice>
      )}
      {runId && shown === null && <NoResult runId={runId} bestPath={bestPath} />}
      <div className="split top">
        <div className="stack" key={shown && keyOf(shown)}>
          <Loaded query={result}>
            {(found) => <Board collection={collection} entry={entry} text={text} result={found} labels={labels} />}
          </Loaded>
          {shown?.hasLog && <LogCard result={shown} />}
        </div>
        <div className="stack">
          {shown && <ResultCard result={shown} best={best} bestPath={bestPath} />}
          <PuzzleCard collectionId={collection.id} entry={entry} text={text} />
        </div>
      </div>
      <EveryRun collectionId={collection.id} entry={entry} shown={shown} best={best} />
    </>
  );
}

function Puzzle({ collection, entry }: PuzzleProps): ReactNode {
  if (entry.text !== null) return <ValidPuzzle collection={collection} entry={entry} text={entry.text} />;
  const mend = (
    <May right="submit">
      <MendLink collectionId={collection.id} />
    </May>
  );
  return (
    <>
      <Header collection={collection} entry={entry} />
      <Card>
        <Empty icon={FileX} title="This puzzle is invalid" action={mend}>
          {worded(entry.message ?? "")}
        </Empty>
      </Card>
    </>
  );
}

export function PuzzlePage({ collectionId, position }: { collectionId: string; position: number }): ReactNode {
  const entry = useApi<EntryDetail>(apiUrl(`/collections/${encodeURIComponent(collectionId)}/puzzles/${position}`));
  return (
    <Loaded query={both(useCollection(collectionId), entry)} title="Puzzle">
      {([collection, found]) => <Puzzle collection={collection} entry={found} />}
    </Loaded>
  );
}
