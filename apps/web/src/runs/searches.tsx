// The searches of a run that are taking long, and how far each has come.
import type { Page, Run, RunSearch } from "@solveyard/contracts";
import { standingOf } from "@solveyard/contracts/standing";
import { type ReactNode, Suspense } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { LIVE_MS, useApi } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { compact, duration, NONE, puzzleName, sentence } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { Card } from "../ui/layout.tsx";
import { Badge } from "../ui/outcome.tsx";
import { type Column, Table } from "../ui/table.tsx";

function Standing({ kind, stats }: { kind: string; stats: RunSearch["stats"] }): ReactNode {
  const { Thumbnail } = viewOf(kind);
  const standing = standingOf(stats);
  return (
    <div className="standing">
      {Thumbnail && typeof stats.bestPosition === "string" && (
        <span className="thumbnail">
          <Suspense>
            <Thumbnail text={stats.bestPosition} />
          </Suspense>
        </span>
      )}
      <span dir="auto">{standing === null ? NONE : sentence(standing)}</span>
    </div>
  );
}

function columnsOf(run: Run): Column<RunSearch>[] {
  const name = (search: RunSearch): ReactNode => (
    <>
      <Link href={puzzlePath(run.collectionId, search.position)} className="name" dir="auto">
        {puzzleName(search)}
      </Link>{" "}
      {search.suspended && <Badge tone="neutral">Suspended</Badge>}
    </>
  );
  return [
    { name: "Puzzle", cell: name },
    { name: "Best so far", cell: ({ stats }) => <Standing kind={run.kind} stats={stats} /> },
    { name: "CPU time", look: "number", cell: ({ cpuMs }) => duration(cpuMs) },
    { name: "Explored", look: "number", cell: ({ explored }) => (explored === null ? NONE : compact(explored)) },
  ];
}

export function Searches({ run }: { run: Run }): ReactNode {
  const query = useApi<Page<RunSearch>>(apiUrl(`/runs/${run.id}/searches`), { refresh: () => LIVE_MS });
  const searches = query.data?.items ?? [];
  if (searches.length === 0) return null;
  // With repeats or a race, several searches have one position.
  const rowKey = (search: RunSearch): number => searches.indexOf(search);
  return (
    <Card title="Searches under way" hint={`Each may take ${duration(run.timeLimitMs)} of CPU time.`} flush>
      <Table label="Searches under way" columns={columnsOf(run)} rows={searches} rowKey={rowKey} />
    </Card>
  );
}
