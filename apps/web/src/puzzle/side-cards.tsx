import type { EntryDetail, PuzzleResult } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { measuresOf, showsCounters } from "../boards/index.ts";
import { bytes, count, duration, puzzleName, runName, sentence } from "../lib/format.ts";
import { puzzlePath, runPath } from "../lib/paths.ts";
import { CopyButton } from "../ui/controls.tsx";
import { Card, Details } from "../ui/layout.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { describeFacts } from "./facts.tsx";

const HASH_SHOWN = 20;

export function ResultCard({ result }: { result: PuzzleResult }): ReactNode {
  const { runId, label, position, repeat, solution } = result;
  const lengths = measuresOf(result.kind).map((measure): [string, ReactNode] => [
    sentence(measure),
    result[measure] === null
      ? null
      : `${count(result[measure])}${result.optimal === measure ? " (proven optimal)" : ""}`,
  ]);
  const run = <Link href={runPath(runId)}>{runName({ id: runId, label })}</Link>;
  const counters = showsCounters(result.kind) ? [] : describeFacts(result.stats);
  const download = apiUrl(`/runs/${runId}/results/${position}/solution`, { repeat });
  return (
    <Card title="Result" actions={<Outcome kind={result.kind} status={result.status} limit={result.limit} />}>
      <div className="stack snug">
        {result.message && <p>{sentence(result.message)}</p>}
        <Details
          pairs={[
            ["Run", run],
            ["Solver", result.solver],
            ...lengths,
            ["Explored", result.explored === null ? null : count(result.explored)],
            ["CPU time", duration(result.cpuMs)],
            ["Peak memory", result.peakBytes === null ? null : bytes(result.peakBytes)],
          ]}
        />
        {counters.length > 0 && (
          <details className="more">
            <summary>The solver's counters</summary>
            <Details pairs={counters} />
          </details>
        )}
        {result.status === "solved" && (
          <div className="row">
            {solution && <CopyButton text={solution}>Copy solution</CopyButton>}
            <a href={download} download={`${puzzleName(result)} solution.txt`} className="button">
              Download
            </a>
          </div>
        )}
      </div>
    </Card>
  );
}

interface PuzzleCardProps {
  collectionId: string;
  entry: EntryDetail;
  text: string;
}

export function PuzzleCard({ collectionId, entry: { facts, hash, duplicateOf }, text }: PuzzleCardProps): ReactNode {
  const first = duplicateOf && <Link href={puzzlePath(collectionId, duplicateOf)}>No. {count(duplicateOf)}</Link>;
  const digest = <code title={hash ?? undefined}>{hash?.slice(0, HASH_SHOWN)}…</code>;
  return (
    <Card title="Puzzle" actions={<CopyButton text={text}>Copy</CopyButton>}>
      <Details pairs={[...describeFacts(facts), ["Duplicate of", first], ["Hash", digest]]} />
    </Card>
  );
}
