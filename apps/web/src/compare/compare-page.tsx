// Two runs side by side: the choice of the runs, the verdict, and the evidence for it.
import type { Comparison, Run } from "@solveyard/contracts";
import type { UseQueryResult } from "@tanstack/react-query";
import { ArrowLeftRight, ChevronsUpDown, FileText, GitCompareArrows, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Redirect } from "wouter";
import { KindLabel } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { runName, sentence } from "../lib/format.ts";
import { collectionPath, runPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { isActive } from "../runs/progress.ts";
import { Card, PageHeader } from "../ui/layout.tsx";
import { OutcomeBar, OutcomeCounts } from "../ui/outcome.tsx";
import { both, Empty, Loaded } from "../ui/states.tsx";
import { Changes } from "./changes.tsx";
import { CactusCard, ScatterCard } from "./plots.tsx";
import { RunFace, RunPicker } from "./run-picker.tsx";
import { Suggestions } from "./suggestions.tsx";
import { TrustChoice, useCompared } from "./trust.tsx";
import { PassRates, Ratios, VerdictCard } from "./verdict.tsx";

/** A side may be the seeds of a report's row, and the first then stands for them. */
function useChosenRun(ids: string): UseQueryResult<Run> {
  const [id] = ids.split(",");
  return useApi<Run>(apiUrl(`/runs/${encodeURIComponent(id)}`), {
    enabled: id !== "",
    refresh: (run) => isActive(run) && IDLE_MS,
  });
}

function Side({ side, run }: { side: "base" | "head"; run?: Run }): ReactNode {
  const url = useUrlState();
  const id = url.get(side);
  const seeds = id.split(",");
  return (
    <div className="side">
      <span className="field-name">
        {sentence(side)} <span className="hint">{side === "base" ? "before" : "after"}</span>
      </span>
      <RunPicker title={`Choose the ${side} run`} look="pick chosen" onPick={(picked) => url.set({ [side]: picked })}>
        <span className="unseen">{sentence(side)} run:</span>
        {run ? <RunFace run={run} /> : <span className="muted">{id ? runName({ id }) : "Choose a run"}</span>}
        <ChevronsUpDown />
      </RunPicker>
      {run && (
        <div className="progress">
          {seeds.length === 1 && <OutcomeBar run={run} />}
          {seeds.length === 1 && <OutcomeCounts run={run} />}
          <p className="hint">
            {seeds.length > 1 ? (
              `Runs ${seeds.join(", ")} together,`
            ) : (
              <Link href={runPath(run.id)}>{runName(run)}</Link>
            )}{" "}
            of <Link href={collectionPath(run.collectionId)}>{run.collectionName}</Link>
          </p>
        </div>
      )}
    </div>
  );
}

function Evidence({ base, head }: { base: Run; head: Run }): ReactNode {
  const revision = [base, head].map((run) => `${run.state} ${run.done}`).join();
  const query = useApi<Comparison>(apiUrl("/compare", useCompared()), { revision });
  return (
    <Loaded query={query} waiting="Comparing… Large runs take some seconds the first time.">
      {(comparison) => (
        <>
          <VerdictCard comparison={comparison} />
          <TrustChoice matters={comparison.counts.unconfirmed > 0} />
          {comparison.comparable && (
            <>
              <PassRates comparison={comparison} />
              <Ratios comparison={comparison} />
              <div className="halves">
                <CactusCard comparison={comparison} revision={revision} />
                <ScatterCard comparison={comparison} revision={revision} />
              </div>
              <Changes comparison={comparison} revision={revision} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

function Pair({ base, head }: { base: Run; head: Run }): ReactNode {
  if (base.kind === head.kind) return <Evidence base={base} head={head} />;
  return (
    <Card>
      <Empty icon={Shapes} title="These runs cannot be compared">
        {runName(base)} is of <KindLabel kind={base.kind} /> puzzles, and {runName(head)} is of{" "}
        <KindLabel kind={head.kind} /> puzzles. Choose two runs of one kind.
      </Empty>
    </Card>
  );
}

export function ComparePage(): ReactNode {
  const url = useUrlState();
  const ids = { base: url.get("base"), head: url.get("head") };
  const compared = useCompared();
  const base = useChosenRun(ids.base);
  const head = useChosenRun(ids.head);
  // An address that names further runs asks for a report.
  if (url.get("with"))
    return <Redirect replace to={withParams("/report", { runs: [ids.base, ids.head, url.get("with")].join() })} />;
  const markdown = base.data && base.data.kind === head.data?.kind && (
    <a href={apiUrl("/compare", { ...compared, format: "markdown" })} download="comparison.md" className="button">
      <FileText /> Markdown report
    </a>
  );
  return (
    <>
      <PageHeader title="Compare" actions={markdown}>
        Two runs, joined puzzle by puzzle.
      </PageHeader>
      <Card>
        <div className="sides">
          <Side side="base" run={base.data} />
          <button
            type="button"
            className="button icon"
            aria-label="Swap base and head"
            title="Swap base and head"
            onClick={() => url.set({ base: ids.head, head: ids.base })}
          >
            <ArrowLeftRight />
          </button>
          <Side side="head" run={head.data} />
        </div>
      </Card>
      {ids.base && ids.head ? (
        <Loaded query={both(base, head)}>{([before, after]) => <Pair base={before} head={after} />}</Loaded>
      ) : (
        <>
          <Suggestions limit={5} />
          <Empty icon={GitCompareArrows} title="Choose two runs">
            They need puzzles in common. To make a pair, <Link href="/submit">submit puzzles</Link> and tick two
            solvers. For more than two, tick them among <Link href="/">the runs</Link>.
          </Empty>
        </>
      )}
    </>
  );
}
