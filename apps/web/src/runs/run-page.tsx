import type { Run, RunTimes } from "@solveyard/contracts";
import { ChartColumn, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi, useCollection, useLiveRun } from "../api/queries.ts";
import { kindLabel } from "../boards/index.ts";
import { Histogram } from "../charts/index.ts";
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
import { collectionPath, runPath, withParams } from "../lib/paths.ts";
import { useNow } from "../lib/use-now.ts";
import { Boundary } from "../ui/boundary.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Card, Details, type Figure, Figures, PageHeader } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts, RunBadge } from "../ui/outcome.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { isActive, leftovers, paceOf } from "./progress.ts";
import { Results } from "./results.tsx";
import { CancelButton, EditButton, PinButton, RetryButton } from "./run-actions.tsx";
import { BaselineBadge, Tags } from "./run-summary.tsx";
import { useRevision } from "./use-revision.ts";

function Header({ run }: { run: Run }): ReactNode {
  const baseline = useCollection(run.collectionId).data?.baselineRunId;
  const pinned = baseline === run.id;
  const actions = (
    <>
      {isActive(run) && <CancelButton run={run} />}
      {!isActive(run) && leftovers(run) > 0 && <RetryButton run={run} />}
      <Link
        href={withParams("/compare", pinned ? { base: run.id } : { base: baseline, head: run.id })}
        className="button"
      >
        <GitCompareArrows /> {baseline && !pinned ? "Compare with baseline" : "Compare"}
      </Link>
      <PinButton run={run} pinned={pinned} />
      <EditButton run={run} />
      {!isActive(run) && (
        <DeleteButton noun="run" path={`/runs/${run.id}`} leaveFor="/">
          Its results go with it, and the collection stays.
        </DeleteButton>
      )}
    </>
  );
  const badges = (
    <>
      <RunBadge run={run} />
      <BaselineBadge run={{ ...run, baseline: pinned }} />
    </>
  );
  const trail: [string, string][] = [
    ["Runs", "/"],
    [run.collectionName, collectionPath(run.collectionId)],
  ];
  return (
    <PageHeader title={runName(run)} trail={trail} badge={badges} actions={actions}>
      <span>
        {kindLabel(run.kind)} · {run.solver} · {moment(run.createdAt)}
      </span>
      <Tags tags={run.tags} />
    </PageHeader>
  );
}

function Progress({ run }: { run: Run }): ReactNode {
  const { elapsedMs, perSecond, leftMs } = paceOf(run, useNow(1000));
  const done = run.done - run.counts.cancelled;
  const answered = run.counts.solved + run.counts.unsolvable;
  const figures: Figure[] = [
    {
      name: "Answered",
      value: rounded(answered / run.repeats),
      note: `${percent(answered, run.total)} of ${count(run.total / run.repeats)}${run.repeats > 1 ? `, mean of ${run.repeats} repeats` : ""}`,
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
      <Figures figures={figures} />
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
  return (
    <Card title="Settings">
      <Details
        pairs={[
          ["Solver", run.solver],
          ["Version", run.solverVersions.join(", ") || null],
          ["Options", options.join(", ") || null],
          ["Limits", `${duration(run.timeLimitMs)}, ${bytes(run.memoryLimitMb * 2 ** 20)}`],
          ["State limit", run.stateLimit && count(run.stateLimit)],
          ["Seed", run.seed],
          ["Repeats", count(run.repeats)],
          ["Machine", run.machines.join("; ") || null],
          [
            "Retry of",
            run.parentId && (
              <Link key="parent" href={runPath(run.parentId)}>
                Run {run.parentId}
              </Link>
            ),
          ],
        ]}
      />
    </Card>
  );
}

function RunView({ run }: { run: Run }): ReactNode {
  const revision = useRevision(run);
  return (
    <>
      <Header run={run} />
      {run.waiting && (
        <Notice tone="warning">
          <strong>Waiting.</strong> {sentence(run.waiting)}. <Link href="/workers">See the workers</Link>
        </Notice>
      )}
      <Progress run={run} />
      <div className="split">
        <Times run={run} revision={revision} />
        <Settings run={run} />
      </div>
      <Results run={run} revision={revision} />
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
