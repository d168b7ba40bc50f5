import type { Comparison, Page, Run } from "@solveyard/contracts";
import { ArrowLeftRight, FileText, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { duration } from "../lib/format.ts";
import { collectionPath, runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { isActive } from "../runs/progress.ts";
import { Card, PageHeader } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts, RunBadge } from "../ui/outcome.tsx";
import { Empty, Failure, Loaded, Loading } from "../ui/states.tsx";
import { Changes } from "./changes.tsx";
import { CactusCard, ScatterCard } from "./plots.tsx";
import { RunSelect } from "./run-select.tsx";
import { Suggestions } from "./suggestions.tsx";
import { Ratios, VerdictCard } from "./verdict.tsx";

const RUNS_OFFERED = 500;

function Side({ side, runs }: { side: "base" | "head"; runs: Run[] }): ReactNode {
  const url = useUrlState();
  const run = runs.find(({ id }) => id === url.get(side));
  const name = side === "base" ? "Base" : "Head";
  return (
    <div className="side">
      <div className="row spread">
        <span className="field-name">
          {name} <span className="hint">{side === "base" ? "before" : "after"}</span>
        </span>
        {run?.incomplete && <RunBadge run={run} />}
      </div>
      <RunSelect
        label={`${name} run`}
        placeholder="Choose a run"
        runs={runs}
        value={url.get(side)}
        onChange={(id) => url.set({ [side]: id })}
      />
      {run && (
        <div className="progress">
          <OutcomeBar run={run} />
          <OutcomeCounts run={run} />
          <p className="hint">
            <Link href={runPath(run.id)}>Run {run.id}</Link> of{" "}
            <Link href={collectionPath(run.collectionId)}>{run.collectionName}</Link> · {duration(run.timeLimitMs)} each
          </p>
        </div>
      )}
    </div>
  );
}

function Report({ comparison, runs }: { comparison: Comparison; runs: Run[] }): ReactNode {
  const { base, head } = comparison;
  const revision = [base, head].map((run) => `${run.state} ${run.done}`).join();
  return (
    <>
      <VerdictCard comparison={comparison} />
      <Ratios comparison={comparison} />
      <div className="halves">
        <CactusCard comparison={comparison} runs={runs} />
        <ScatterCard comparison={comparison} revision={revision} />
      </div>
      <Changes comparison={comparison} revision={revision} />
    </>
  );
}

export function ComparePage(): ReactNode {
  const url = useUrlState();
  const [base, head] = [url.get("base"), url.get("head")];
  const listed = useApi<Page<Run>>(apiUrl("/runs", { limit: RUNS_OFFERED }), {
    refresh: ({ items }) => items.some(isActive) && IDLE_MS,
  });
  const ready = base !== "" && head !== "";
  const comparison = useApi<Comparison>(apiUrl("/compare", { base, head }), {
    enabled: ready,
    refresh: (report) => (isActive(report.base) || isActive(report.head)) && IDLE_MS,
  });
  // The report's own runs come last, so that they stand in for the listed ones, and are there however old they are.
  const known = [
    ...(listed.data?.items ?? []),
    ...(comparison.data ? [comparison.data.base, comparison.data.head] : []),
  ];
  const runs = [...new Map(known.map((run) => [run.id, run])).values()];
  const markdown = comparison.data && (
    <a href={apiUrl("/compare", { base, head, format: "markdown" })} download="comparison.md" className="button">
      <FileText /> Markdown report
    </a>
  );
  return (
    <>
      <PageHeader title="Compare" actions={markdown}>
        Two runs, joined puzzle by puzzle.
      </PageHeader>
      <Failure error={listed.error} />
      <Card>
        <div className="sides">
          <Side side="base" runs={runs} />
          <button
            type="button"
            className="button icon"
            aria-label="Swap base and head"
            title="Swap base and head"
            onClick={() => url.set({ base: head, head: base })}
          >
            <ArrowLeftRight />
          </button>
          <Side side="head" runs={runs} />
        </div>
      </Card>
      {!ready && (
        <>
          <Suggestions limit={5} />
          <Empty icon={GitCompareArrows} title="Choose two runs">
            They need puzzles in common. To make a pair, <Link href="/submit">submit puzzles</Link> and tick two
            solvers.
          </Empty>
        </>
      )}
      {ready && comparison.isPending && <Loading>Comparing… Large runs take some seconds the first time.</Loading>}
      {ready && !comparison.isPending && (
        <Loaded query={comparison}>{(report) => <Report comparison={report} runs={runs} />}</Loaded>
      )}
    </>
  );
}
