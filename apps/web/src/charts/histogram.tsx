// A run's results by CPU time.
import * as Plot from "@observablehq/plot";
import type { RunTimes } from "@solveyard/contracts";
import { type ReactNode, useCallback } from "react";
import { compact, count, duration } from "../lib/format.ts";
import { outcomeLabel } from "../ui/outcome.tsx";
import { Chart, type Drawing, GRID, TIP } from "./chart.tsx";
import { logScale, wholeOnly } from "./scales.ts";

type Bin = RunTimes["histogram"][number];

/** Of the tallest bar. The few slow puzzles of a large run would be under a pixel, and they are what people look for. */
const LEAST_SHARE = 1 / 80;

const LAYERS = [
  { field: "solved", status: "solved", fill: "var(--solved)" },
  { field: "unsolvable", status: "unsolvable", fill: "url(#dotted)" },
  { field: "gaveUp", status: "gave-up", fill: "url(#hatched)" },
] as const;

function describe(kind: string, bin: Bin): string {
  const lines = LAYERS.filter(({ field }) => bin[field] > 0).map(
    ({ field, status }) => `${outcomeLabel(kind, status)}: ${count(bin[field])}`,
  );
  return [`${duration(bin.fromMs)} to ${duration(bin.toMs)}`, ...lines].join("\n");
}

function Patterns(): ReactNode {
  return (
    <svg className="unseen" aria-hidden="true">
      <pattern id="hatched" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={6} height={6} fill="var(--gave-up)" />
        <rect width={2} height={6} fill="var(--hatch)" />
      </pattern>
      <pattern id="dotted" width={5} height={5} patternUnits="userSpaceOnUse">
        <rect width={5} height={5} fill="var(--unsolvable)" />
        <circle cx={2.5} cy={2.5} r={1.1} fill="var(--hatch)" />
      </pattern>
    </svg>
  );
}

export default function Histogram({ kind, bins }: { kind: string; bins: Bin[] }): ReactNode {
  const drawing = useCallback<Drawing>(
    (width) => {
      // A log scale has no place for a bin that starts at 0.
      const spans = bins.map((bin) => ({ ...bin, fromMs: bin.fromMs || bin.toMs / 2 }));
      const { domain, ticks } = logScale([spans[0].fromMs, spans[spans.length - 1].toMs], width / 70);
      const tops = spans
        .map((bin) => ({
          x: Math.sqrt(bin.fromMs * bin.toMs),
          y: bin.solved + bin.unsolvable + bin.gaveUp,
          tip: describe(kind, bin),
        }))
        .filter((top) => top.y > 0);
      const sliver = LEAST_SHARE * Math.max(...tops.map(({ y }) => y));
      const blocks = spans.flatMap((bin) =>
        LAYERS.map(({ field, fill }) => ({ ...bin, fill, height: bin[field] && Math.max(bin[field], sliver) })),
      );
      return {
        height: 200,
        marginTop: 12,
        marginBottom: 26,
        marginLeft: 40,
        x: { type: "log", domain, ticks, tickFormat: duration, label: null },
        y: { label: null, nice: 4, ticks: 4, tickSize: 0, tickFormat: wholeOnly(compact) },
        color: { type: "identity" },
        marks: [
          Plot.gridY({ ...GRID, ticks: 4 }),
          Plot.rectY(blocks, { x1: "fromMs", x2: "toMs", y: "height", fill: "fill", insetLeft: 1, insetRight: 1 }),
          Plot.ruleY([0], { stroke: "var(--line-strong)" }),
          Plot.tip(tops, Plot.pointerX({ x: "x", y: "y", ...TIP })),
        ],
      };
    },
    [kind, bins],
  );
  const range = `${duration(bins[0].fromMs)} to ${duration(bins[bins.length - 1].toMs)}`;
  return (
    <>
      <Patterns />
      <Chart label={`Histogram of CPU times, from ${range}`} drawing={drawing} />
      <ul className="legend">
        {LAYERS.filter(({ field }) => bins.some((bin) => bin[field] > 0)).map(({ status, fill }) => (
          <li key={status}>
            <svg width={12} height={12} aria-hidden="true">
              <rect width={12} height={12} rx={3} fill={fill} />
            </svg>
            {outcomeLabel(kind, status)}
          </li>
        ))}
      </ul>
    </>
  );
}
