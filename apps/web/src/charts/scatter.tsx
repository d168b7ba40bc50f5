// Each puzzle's time or states in one run against another.
import * as Plot from "@observablehq/plot";
import type { Scatter, ScatterPoint } from "@solveyard/contracts";
import { type ReactNode, useCallback } from "react";
import { baseName, compact, count, duration, plural } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { Chart, type Drawing, GRID, TIP } from "./chart.tsx";
import { logScale } from "./scales.ts";
import { dots, Legend, type Look } from "./series.tsx";

const CROWD = 300;
const ARROW = { anchor: "start", length: 16, stroke: "var(--muted)", strokeWidth: 1.2 } as const;

/** In drawing order, so that the gravest lie on top. */
const GROUPS: [ScatterPoint["outcome"], string, Look][] = [
  ["both", "Both answered", { colour: "var(--series-0)", shape: "circle" }],
  ["neither", "Neither answered", { colour: "var(--invalid)", shape: "square", hollow: true }],
  ["noise", "One gave up, within noise", { colour: "var(--gave-up)", shape: "diamond", hollow: true }],
  ["gained", "Gained: the base gave up", { colour: "var(--solved)", shape: "down" }],
  ["lost", "Lost: the head gave up", { colour: "var(--error)", shape: "up" }],
  ["contradiction", "Contradiction", { colour: "var(--text)", shape: "bow" }],
];

interface ScatterPlotProps {
  /** With at least one point. */
  scatter: Scatter;
  /** The head run, whose result a point opens. */
  runId: string;
  collectionId: string;
}

export default function ScatterPlot({ scatter, runId, collectionId }: ScatterPlotProps): ReactNode {
  const drawing = useCallback<Drawing>(
    (width) => {
      const [tickFormat, exact, name] =
        scatter.metric === "time" ? [duration, duration, "CPU time"] : [compact, count, "states"];
      const side = (role: string, value: number, gaveUp: boolean): string =>
        `${role}: ${gaveUp ? "gave up after " : ""}${exact(value)}`;
      const points = scatter.points.map((point) => ({
        ...point,
        tip: [
          point.title.includes(baseName(point.file)) ? point.title : `${point.title} (${baseName(point.file)})`,
          side("Base", point.base, point.baseGaveUp),
          side("Head", point.head, point.headGaveUp),
        ].join("\n"),
        href: puzzlePath(collectionId, point.headPosition, { run: runId }),
      }));
      const { domain, ticks } = logScale(
        points.flatMap((point) => [point.base, point.head]),
        width / 70,
      );
      const axis = { type: "log", domain, ticks, tickFormat, tickSize: 0, labelArrow: false } as const;
      const at = { x: "base", y: "head" };
      const size = points.length > CROWD ? { r: 2.2, opacity: 0.45, strokeWidth: 0 } : { r: 3.2, opacity: 0.7 };
      return {
        height: Math.min(Math.max(width * 0.75, 280), 420),
        x: { ...axis, label: `Base: ${name}` },
        y: { ...axis, label: `Head: ${name}` },
        marks: [
          Plot.gridX(ticks, GRID),
          Plot.gridY(ticks, GRID),
          Plot.line(domain, { x: Plot.identity, y: Plot.identity, stroke: "var(--line-strong)" }),
          Plot.text(["Head took more"], { frameAnchor: "top-left", dx: 8, dy: 8 }),
          Plot.text(["Head took less"], { frameAnchor: "bottom-right", dx: -8, dy: -8 }),
          GROUPS.map(([outcome, , look]) =>
            dots(
              points.filter((point) => point.outcome === outcome),
              look,
              { ...at, ...(outcome === "both" ? size : { r: 3.4 }) },
            ),
          ),
          // A search that gave up would have taken more, so an arrow points to where its true point lies.
          Plot.vector(
            points.filter((point) => point.headGaveUp),
            { ...at, ...ARROW },
          ),
          Plot.vector(
            points.filter((point) => point.baseGaveUp),
            { ...at, ...ARROW, rotate: 90 },
          ),
          Plot.dot(points, Plot.pointer({ ...at, r: 7, stroke: "var(--text)" })),
          Plot.tip(points, Plot.pointer({ ...at, ...TIP })),
        ],
      };
    },
    [scatter, runId, collectionId],
  );
  const shown = GROUPS.filter(([outcome]) => scatter.points.some((point) => point.outcome === outcome));
  return (
    <>
      <Chart
        label={`Scatter plot of ${plural(scatter.points.length, "puzzle")}, head against base`}
        drawing={drawing}
      />
      <Legend items={shown.map(([, name, look]) => [name, look])} />
      {scatter.points.some((point) => point.baseGaveUp || point.headGaveUp) && (
        <p className="legend muted">An arrow marks a search that gave up. An answer would have taken more.</p>
      )}
    </>
  );
}
