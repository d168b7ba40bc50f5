// One run: its progress, its settings and its results.
import type { JoinedCounts, Run, RunTimes, Suite } from "@solveyard/contracts";
import { MEGABYTE } from "@solveyard/contracts/limits";
import { ChartColumn, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { KindLabel, useSolverOf } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { useApi, useCollection, useLiveRun } from "../api/queries.ts";
import { Histogram } from "../charts/index.ts";
import { ImportNotices } from "../collections/import.tsx";
import { DeleteButton, runThing } from "../housekeeping/deleting.tsx";
import {
  bytes,
  compact,
  count,
  duration,
  moment,
  NONE,
  percent,
  rate,
  roughly,
  rounded,
  runName,
  sentence,
} from "../lib/format.ts";
import { collectionPath, experimentPath, withParams } from "../lib/paths.ts";
import { useNow } from "../lib/use-now.ts";
import { May } from "../people/me.ts";
import { Owner } from "../people/owners.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Card, Details, type Figure, Figures, PageHeader } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts, RunBadge } from "../ui/outcome.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { answeredOf, isActive, paceOf } from "./progress.ts";
import { Results } from "./results.tsx";
import { JoinedResult, useFamily } from "./retries.tsx";
import { EditButton, PinButton, StateButtons } from "./run-actions.tsx";
import { RunLink } from "./run-names.tsx";
import { BaselineBadge, Tags } from "./run-summary.tsx";
import { Savings } from "./savings.tsx";
import { Searches } from "./searches.tsx";
import { selectionText } from "./settings-text.ts";
import { useRevision } from "./use-revision.ts";

function CompareLink({ run }: { run: Run }): ReactNode {
  const baseline = useApi<Suite>(apiUrl(`/collections/${run.collectionId}/suite`)).data?.baseline?.id;
  const pair = baseline === run.id ? { base: run.id } : { base: baseline, head: run.id };
  return (
    <Link href={withParams("/compare", pair)} className="button">
      <GitCompareArrows /> {pair.base && pair.head ? "Compare with baseline" : "Compare"}
    </Link>
  );
}

function Header({ run, joined }: { run: Run; joined?: JoinedCounts }): ReactNode {
  const collection = useCollection(run.collectionId).data;
  const actions = (
    <>
      <StateButtons run={run} joined={joined} />
      <CompareLink run={run} />
      {collection && <PinButton run={run} collection={collection} />}
      <May right={run}>
        <EditButton run={run} />
        {!isActive(run) && <DeleteButton thing={runThing(run)} leaveFor="/" />}
      </May>
    </>
  );
  const badges = (
    <>
      <RunBadge run={run} />
      <BaselineBadge run={run} />
    </>
  );
  const trail: [string, string][] = [
    ["Runs", "/"],
    [run.collectionName, collectionPath(run.collectionId)],
  ];
  if (run.experimentId) trail.push([`Experiment ${run.experimentId}`, experimentPath(run.experimentId)]);
  return (
    <PageHeader title={runName(run)} trail={trail} badge={badges} actions={actions}>
      <span>
        <KindLabel kind={run.kind} /> ·{" "}
        {[run.solver, selectionText(run), moment(run.createdAt)].filter(Boolean).join(" · ")}
      </span>
      <Owner owner={run.owner} list="/" />
      <Tags tags={run.tags} />
    </PageHeader>
  );
}

function Progress({ run }: { run: Run }): ReactNode {
  const { elapsedMs, perSecond, leftMs } = paceOf(run, useNow(1000));
  const done = run.done - run.counts.cancelled;
  const puzzles = run.total / run.repeats;
  const figures: Figure[] = [
    {
      name: run.parentId ? "Leftovers answered" : "Answered",
      value: rounded(answeredOf(run)),
      note: `${run.parentId ? "By this retry," : percent(answeredOf(run), puzzles)} of ${count(puzzles)}${run.repeats > 1 ? `, mean of ${run.repeats} repeats` : ""}`,
    },
    isActive(run)
      ? {
          name: "Time left",
          value: leftMs === null ? NONE : `≈ ${roughly(leftMs)}`,
          note: `${count(run.total - done)} to go`,
        }
      : { name: "CPU time", value: duration(run.cpuMs), note: `${duration(run.decidedCpuMs)} on answers` },
    {
      name: "Rate",
      value: perSecond === null ? NONE : rate(perSecond),
      note: elapsedMs === null ? "Not started" : `${count(done)} done in ${duration(elapsedMs)}`,
    },
    { name: "Explored", value: compact(run.explored), note: "Over all results" },
  ];
  return (
    <section className="card" aria-label="Progress">
      {run.origin === "solved" && <Figures figures={figures} />}
      <div className="card-body progress large">
        <OutcomeBar run={run} />
        <OutcomeCounts run={run} />
      </div>
    </section>
  );
}

function Times({ run, revision }: { run: Run; revision: string }): ReactNode {
  const times = useApi<RunTimes>(apiUrl(`/runs/${run.id}/times`), { revision });
  return (
    <Card title="Time per puzzle" hint="Results by CPU time, on a log scale.">
      <div className="chart-room">
        <Loaded query={times}>
          {({ histogram }) =>
            histogram.length > 0 ? (
              <Boundary>
                <Histogram kind={run.kind} bins={histogram} />
              </Boundary>
            ) : (
              <Empty icon={ChartColumn} title="No times to show">
                They appear as puzzles are searched.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Card>
  );
}

function Settings({ run }: { run: Run }): ReactNode {
  const options = Object.entries(run.options).map(([name, value]) => `${name}=${value}`);
  const limits = `${duration(run.timeLimitMs)}, ${bytes(run.memoryLimitMb * MEGABYTE)}`;
  const parent = run.parentId && <RunLink id={run.parentId} />;
  return (
    <Card title="Settings">
      <Details
        pairs={[
          ["Solver", run.solver],
          ["Revision", run.revision],
          ["Version", run.solverVersions.join(", ") || null],
          ["Options", options.join(", ") || null],
          ["Limits", run.origin === "imported" ? null : limits],
          ["State limit", run.stateLimit && count(run.stateLimit)],
          ["Seed", run.seed],
          ["Threads", run.threads > 1 ? count(run.threads) : null],
          ["Race", run.race > 1 ? `${count(run.race)} seeds` : null],
          ["Repeats", count(run.repeats)],
          ["Priority", run.priority === "normal" ? null : sentence(run.priority)],
          ["Processes", run.maxProcesses && `At most ${count(run.maxProcesses)}`],
          ["Machine", run.machines.join("; ") || null],
          ["Retry of", parent],
        ]}
      />
    </Card>
  );
}

function RunView({ run }: { run: Run }): ReactNode {
  const revision = useRevision(run);
  const family = useFamily(run, revision);
  const improves = useSolverOf(run)?.improves;
  return (
    <>
      <Header run={run} joined={family?.data} />
      {run.waiting && !run.paused && (
        <Notice tone="warning">
          <strong>Waiting.</strong> {sentence(run.waiting)}. <Link href="/workers">See the workers</Link>
        </Notice>
      )}
      {run.origin === "imported" && <ImportNotices run={run} />}
      {family && <JoinedResult run={run} family={family} />}
      <Progress run={run} />
      {isActive(run) && <Searches run={run} />}
      {improves && <Savings run={run} revision={revision} />}
      {run.origin === "solved" && (
        <div className="split">
          <Times run={run} revision={revision} />
          <Settings run={run} />
        </div>
      )}
      <Results run={run} revision={revision} family={family?.data} />
    </>
  );
}

export function RunPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useLiveRun(id)} title="Run">
      {(run) => <RunView run={run} />}
    </Loaded>
  );
}
