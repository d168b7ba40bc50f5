// The plots of a comparison. They cover the same puzzles as its verdict.
import type { ComparedCactus, Comparison, Run, Scatter } from "@solveyard/contracts";
import { ChartLine, ChartScatter } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import type { Curve } from "../charts/cactus.tsx";
import { Cactus, ScatterPlot } from "../charts/index.ts";
import { count, runName, sentence } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useCompared } from "./trust.tsx";

interface PlotProps {
  comparison: Comparison;
  revision: string;
}

export function CactusCard({ comparison: { base, head, runIds }, revision }: PlotProps): ReactNode {
  const query = useApi<ComparedCactus>(apiUrl("/compare/cactus", useCompared()), {
    revision,
  });
  const curve = (role: "base" | "head", run: Run, points: Curve["points"]): Curve => ({
    name: `${sentence(role)}: ${runIds[role].length > 1 ? `any of runs ${runIds[role].join(", ")}` : runName(run)}${run.incomplete ? ", incomplete" : ""}`,
    points,
  });
  return (
    <Card title="Cactus plot" hint="Over the puzzles in both runs. Lower and further right is better.">
      <Loaded query={query}>
        {(data) => <CactusPlot curves={[curve("base", base, data.base), curve("head", head, data.head)]} />}
      </Loaded>
    </Card>
  );
}

export function CactusPlot({ curves }: { curves: Curve[] }): ReactNode {
  if (curves.every(({ points }) => points.length === 0)) {
    return (
      <Empty icon={ChartLine} title="No answers to plot">
        Try a run with a larger budget.
      </Empty>
    );
  }
  return (
    <Boundary>
      <Cactus curves={curves} />
    </Boundary>
  );
}

export function ScatterCard({ comparison: { head }, revision }: PlotProps): ReactNode {
  const url = useUrlState();
  const metric = url.pick("metric", ["explored"]) ?? "time";
  const scatter = useApi<Scatter>(apiUrl("/compare/scatter", { ...useCompared(), metric }), {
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
      onChange={(value) => url.adjust({ metric: value })}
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
