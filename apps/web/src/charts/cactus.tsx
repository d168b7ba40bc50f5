// The cactus plot: how many puzzles each run answered within each time.
import * as Plot from "@observablehq/plot";
import type { RunTimes } from "@solveyard/contracts";
import { type ReactNode, useCallback } from "react";
import { compact, count, duration } from "../lib/format.ts";
import { Chart, type Drawing, GRID, TIP, useSteady } from "./chart.tsx";
import { logScale, wholeOnly } from "./scales.ts";
import { dots, Legend, seriesLook } from "./series.tsx";

export interface Curve {
  name: string;
  points: RunTimes["cactus"];
}

/** At least one of the curves must have a point. */
export default function Cactus({ curves: given }: { curves: Curve[] }): ReactNode {
  const curves = useSteady(given);
  const drawing = useCallback<Drawing>(
    (width) => {
      const all = curves.flatMap(({ name, points }) =>
        points.map((point) => ({
          ...point,
          tip: `${name}\n${count(point.count)} answered within ${duration(point.cpuMs)} each`,
        })),
      );
      const { domain, ticks } = logScale(all.map((point) => point.cpuMs));
      const at = { x: "count", y: "cpuMs" };
      return {
        height: Math.min(Math.max(width * 0.75, 280), 420),
        x: { label: "Puzzles answered", labelArrow: false, zero: true, ticks: 5, tickFormat: wholeOnly(compact) },
        y: {
          type: "log",
          domain,
          ticks,
          tickFormat: duration,
          tickSize: 0,
          label: "CPU time for each",
          labelArrow: false,
        },
        marks: [
          Plot.gridY(ticks, GRID),
          curves.map(({ points }, index) => {
            const look = seriesLook(index);
            return [
              Plot.line(points, { ...at, stroke: look.colour, strokeDasharray: look.dash, strokeWidth: 2 }),
              dots(points.slice(-1), look, { ...at, r: 4 }),
            ];
          }),
          Plot.tip(all, Plot.pointer({ ...at, ...TIP })),
        ],
      };
    },
    [curves],
  );
  const totals = curves.map(({ name, points }) => `${name}: ${count(points.at(-1)?.count ?? 0)}`);
  return (
    <>
      <Chart label={`Cactus plot of puzzles answered. ${totals.join(". ")}`} drawing={drawing} />
      <Legend items={totals.map((name, index) => [name, seriesLook(index)])} />
    </>
  );
}
