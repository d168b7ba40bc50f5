import type { Comparison, Run, RunTimes, Scatter } from "@solveyard/contracts";
import { useQuery } from "@tanstack/react-query";
import { ChartLine, ChartScatter, X } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl, getJson } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import type { Curve } from "../charts/cactus.tsx";
import { Cactus, ScatterPlot } from "../charts/index.ts";
import { count, runName } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { RunSelect } from "./run-select.tsx";

async function curveOf(run: Run, role: string | undefined, signal: AbortSignal): Promise<Curve> {
  const { cactus } = await getJson<RunTimes>(apiUrl(`/runs/${run.id}/times`), signal);
  const remarks = [role ?? (run.label && `run ${run.id}`), run.incomplete && "incomplete"].filter(Boolean).join(", ");
  return { name: remarks ? `${runName(run)} (${remarks})` : runName(run), points: cactus };
}

export function CactusCard({ comparison: { base, head }, runs }: { comparison: Comparison; runs: Run[] }): ReactNode {
  const url = useUrlState();
  const others = runs.filter(({ id, kind }) => id !== base.id && id !== head.id && kind === head.kind);
  const extras = [...new Set(url.get("with").split(","))].flatMap((id) => others.find((run) => run.id === id) ?? []);
  const shown = [base, head, ...extras];
  const curves = useQuery({
    queryKey: ["cactus", shown.map((run) => [run.id, run.state, run.done])],
    queryFn: ({ signal }) => Promise.all(shown.map((run, index) => curveOf(run, ["base", "head"][index], signal))),
    placeholderData: (last) => last,
  });
  const show = (ids: string[]): void => url.set({ with: ids.join(",") });
  const ids = extras.map(({ id }) => id);
  const offered = others.filter(({ id }) => !ids.includes(id));
  const add = offered.length > 0 && (
    <span className="short">
      <RunSelect
        label="Add a run to the plot"
        placeholder="Add a run"
        runs={offered}
        value=""
        onChange={(id) => show([...ids, id])}
      />
    </span>
  );
  return (
    <Card title="Cactus plot" hint="Lower and further right is better." actions={add}>
      <Loaded query={curves}>
        {(data) =>
          data.some(({ points }) => points.length > 0) ? (
            <Boundary>
              <Cactus curves={data} />
            </Boundary>
          ) : (
            <Empty icon={ChartLine} title="No answers to plot">
              Try a run with a larger budget.
            </Empty>
          )
        }
      </Loaded>
      {extras.length > 0 && (
        <div className="legend">
          {extras.map((run) => (
            <button key={run.id} type="button" className="tag" onClick={() => show(ids.filter((id) => id !== run.id))}>
              <span className="unseen">Remove</span> {runName(run)} <X />
            </button>
          ))}
        </div>
      )}
    </Card>
  );
}

export function ScatterCard({
  comparison: { base, head },
  revision,
}: {
  comparison: Comparison;
  revision: string;
}): ReactNode {
  const url = useUrlState();
  const metric = url.pick("metric", ["explored"]) ?? "time";
  const scatter = useApi<Scatter>(apiUrl("/compare/scatter", { base: base.id, head: head.id, metric }), {
    revision,
    keep: true,
  });
  const metrics = (
    <Segments
      label="Measure"
      value={metric}
      choices={[
        ["time", "Time"],
        ["explored", "States"],
      ]}
      onChange={(value) => url.set({ metric: value })}
    />
  );
  const { points = [], total = 0 } = scatter.data ?? {};
  const sample =
    points.length < total ? ` The outliers and a sample make ${count(points.length)} of ${count(total)}.` : "";
  return (
    <Card title="Puzzle by puzzle" hint={`A point opens its puzzle.${sample}`} actions={metrics}>
      <Loaded query={scatter}>
        {(data) =>
          data.points.length > 0 ? (
            <Boundary>
              <ScatterPlot scatter={data} runId={head.id} collectionId={head.collectionId} />
            </Boundary>
          ) : (
            <Empty icon={ChartScatter} title="No points to plot">
              No puzzle has this measure in both runs. Try the other measure, or other runs.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}
