// The chart of a local search's progress.
import * as Plot from "@observablehq/plot";
import { type ReactNode, useCallback } from "react";
import { compact, count } from "../lib/format.ts";
import { Chart, type Drawing, GRID, TIP } from "./chart.tsx";
import { wholeOnly } from "./scales.ts";

/** A local search's best score against the moves that it has evaluated. */
export default function ScoreTrace({ trace }: { trace: [number, number][] }): ReactNode {
  const drawing = useCallback<Drawing>(() => {
    const points = trace.map(([x, y]) => ({ x, y, tip: `Score ${count(y)} after ${count(x)} moves` }));
    const at = { x: "x", y: "y" };
    const axis = { labelArrow: false, ticks: 5, tickFormat: wholeOnly(compact) };
    return {
      height: 240,
      x: { ...axis, label: "Moves evaluated", domain: [0, Math.max(...points.map(({ x }) => x), 1)] },
      y: { ...axis, label: "Best score", domain: [Math.min(...points.map(({ y }) => y), -1), 0], nice: 5, tickSize: 0 },
      marks: [
        Plot.gridY({ ...GRID, ticks: 5 }),
        Plot.line(points, { ...at, curve: "step-after", stroke: "var(--series-0)", strokeWidth: 2 }),
        Plot.dot(points.slice(-1), { ...at, fill: "var(--series-0)", r: 4 }),
        Plot.tip(points, Plot.pointerX({ ...at, ...TIP })),
      ],
    };
  }, [trace]);
  return <Chart label={`The score goes from ${trace[0][1]} to ${trace[trace.length - 1][1]}`} drawing={drawing} />;
}
