// The workers that have reported lately, and what each is doing.
import type { WorkerInfo } from "@solveyard/contracts";
import { Activity, CircleDashed, ExternalLink, ServerOff, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { LIVE_MS } from "../api/queries.ts";
import { count, NONE, puzzleName } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { May } from "../people/me.ts";
import { RunLink } from "../runs/run-names.tsx";
import { Ago, Card, Figures, PageHeader } from "../ui/layout.tsx";
import { Badge } from "../ui/outcome.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { Webhook } from "./webhook.tsx";

function State({ worker: { online, current, processes } }: { worker: WorkerInfo }): ReactNode {
  if (!online) {
    return (
      <Badge tone="warning" icon={Unplug}>
        Offline
      </Badge>
    );
  }
  return current.length > 0 ? (
    <Badge tone="info" icon={Activity}>
      {current.length} of {processes} busy
    </Badge>
  ) : (
    <Badge tone="neutral" icon={CircleDashed}>
      Idle
    </Badge>
  );
}

function Searches({ jobs, remark }: { jobs: WorkerInfo["current"]; remark?: string }): ReactNode {
  const distinct = new Map(jobs.map((job) => [`${job.runId}.${job.position}`, job]));
  return [...distinct].map(([key, job]) => (
    <div key={key}>
      <Link href={puzzlePath(job.collectionId, job.position)} className="name" dir="auto">
        {puzzleName(job)}
      </Link>{" "}
      <RunLink id={job.runId} className="hint" /> {remark && <Badge tone="neutral">{remark}</Badge>}
    </div>
  ));
}

function Current({ worker: { online, current, suspended } }: { worker: WorkerInfo }): ReactNode {
  if (!online || current.length + suspended.length === 0) return NONE;
  return (
    <>
      <Searches jobs={current} />
      <Searches jobs={suspended} remark="Suspended" />
    </>
  );
}

function BrokenDeclarations({ worker: { hostname, pid, solversFault } }: { worker: WorkerInfo }): ReactNode {
  if (solversFault === null) return null;
  return (
    <Notice tone="warning">
      <strong>
        The solvers of {hostname}, process {pid}, are declared wrongly.
      </strong>{" "}
      It keeps the last good declarations.
      <p className="lines">{solversFault}</p>
    </Notice>
  );
}

const COLUMNS: Column<WorkerInfo>[] = [
  {
    name: "Machine",
    cell: ({ hostname, pid, machine }) => (
      <>
        <span className="name">{hostname}</span> <span className="hint nowrap">process {pid}</span>
        <div className="hint">{machine}</div>
      </>
    ),
  },
  {
    name: "State",
    cell: (worker) => (
      <>
        <State worker={worker} />
        <div className="hint narrow">
          Seen <Ago time={worker.lastSeenAt} />
        </div>
      </>
    ),
  },
  { name: "Current puzzle", cell: (worker) => <Current worker={worker} /> },
  { name: "Queues", look: "wide muted", cell: ({ queues }) => queues.join(", ") },
  { name: "Last seen", look: "number muted wide", cell: ({ lastSeenAt }) => <Ago time={lastSeenAt} /> },
];

export function WorkersPage(): ReactNode {
  const paged = usePaged<WorkerInfo>("/workers", {}, { size: 1000, refresh: () => 2 * LIVE_MS });
  const workers = paged.query.data?.items ?? [];
  const online = workers.filter((worker) => worker.online);
  const total = (size: (worker: WorkerInfo) => number): string =>
    count(online.reduce((sum, one) => sum + size(one), 0));
  const queues = (
    <a href="/admin/queues" className="button">
      Open the queues <ExternalLink />
    </a>
  );
  const empty = (
    <Empty icon={ServerOff} title="No worker has reported">
      Runs wait until one does. Start one with <code>solveyard worker</code>, on the server's database.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Workers" actions={<May right="administer">{queues}</May>}>
        The machines that solve puzzles, and what each is doing.
      </PageHeader>
      {online.map((worker) => (
        <BrokenDeclarations key={worker.id} worker={worker} />
      ))}
      {workers.length > 0 && (
        <Card flush>
          <Figures
            figures={[
              { name: "Online", value: count(online.length) },
              { name: "Offline", value: count(workers.length - online.length) },
              { name: "Solver processes", value: total((worker) => worker.processes) },
              { name: "Busy", value: total((worker) => worker.current.length) },
            ]}
          />
        </Card>
      )}
      <Card flush>
        <PagedTable label="Workers" paged={paged} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      </Card>
      <May right="administer">
        <Webhook />
      </May>
    </>
  );
}
