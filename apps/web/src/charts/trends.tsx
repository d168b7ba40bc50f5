// The scores of a suite's runs over time.
import * as Plot from "@observablehq/plot";
import type { HistoryItem } from "@solveyard/contracts";
import { type ReactNode, useCallback } from "react";
import { compact, duration, moment, percent, rounded, runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { Chart, type Drawing, GRID, TIP, useSteady } from "./chart.tsx";
import { lineNames } from "./lines.ts";
import { wholeOnly } from "./scales.ts";
import { dots, Legend, type Look, seriesLook } from "./series.tsx";

interface Score {
  name: string;
  of: (run: HistoryItem) => number | null;
  tick: (value: number) => string;
  exact: (value: number) => string;
}

/** The versions of a suite differ in size, so a count would fall where only the suite shrank. */
function perPuzzle(sum: number, { puzzles, total, counts }: HistoryItem): number | null {
  return total > counts.invalid ? (sum * total) / (puzzles * (total - counts.invalid)) : null;
}

const share = (value: number): string => percent(value, 1);

const SCORES: Score[] = [
  { name: "Answered", of: (run) => perPuzzle(run.answered, run), tick: share, exact: share },
  { name: "PAR-2 time", of: (run) => run.par2Ms, tick: duration, exact: duration },
  {
    name: "States a puzzle",
    of: (run) => perPuzzle(run.exploredPerPass, run),
    tick: wholeOnly(compact),
    exact: rounded,
  },
];

interface TrendsProps {
  /** Oldest first. */
  runs: HistoryItem[];
  axis: "run" | "date";
}

function describe(run: HistoryItem, score: string): string {
  const name = `${runName(run)}${run.incomplete ? " (incomplete)" : ""}`;
  return [name, `${run.solver} ${run.solverVersion ?? ""}`, moment(run.createdAt), score].join("\n");
}

function Trend({ runs, axis, score }: TrendsProps & { score: Score }): ReactNode {
  const all = useSteady(runs);
  const drawing = useCallback<Drawing>(() => {
    const lines = lineNames(all);
    const points = all.flatMap((run, order) => {
      const y = score.of(run);
      if (y === null) return [];
      const x = axis === "date" ? new Date(run.createdAt) : order;
      const tip = describe(run, `${score.name}: ${score.exact(y)}`);
      return { x, y, run, line: lines[order], version: run.collectionId, href: runPath(run.id), tip };
    });
    const at = { x: "x", y: "y" };
    const labelled = all.map((_, order) => order).filter((order) => order % Math.ceil(all.length / 8) === 0);
    const byRun = {
      type: "linear",
      domain: [0, all.length - 1],
      ticks: labelled,
      tickFormat: (order: number) => all[order].id,
    } as const;
    return {
      height: 210,
      marginTop: 12,
      marginRight: 12,
      x: {
        inset: Math.max(90 / all.length, 14),
        labelArrow: false,
        ...(axis === "date" ? { type: "time", ticks: 3, label: null } : { ...byRun, label: "Run" }),
      },
      y: {
        label: null,
        domain: [0, Math.max(...points.map(({ y }) => y), 0) || 1],
        nice: 4,
        ticks: 4,
        tickSize: 0,
        tickFormat: score.tick,
      },
      marks: [
        Plot.gridY({ ...GRID, ticks: 4 }),
        [...new Set(lines)].map((name, index) => {
          const look = seriesLook(index);
          const own = points.filter(({ line }) => line === name);
          const whole = own.filter(({ run }) => !run.incomplete);
          return [
            Plot.line(whole, { ...at, z: "version", stroke: look.colour, strokeWidth: 2, strokeDasharray: look.dash }),
            dots(whole, look, { ...at, r: 3.5 }),
            dots(
              own.filter(({ run }) => run.incomplete),
              { ...look, hollow: true },
              { ...at, r: 3.5 },
            ),
          ];
        }),
        Plot.tip(points, Plot.pointer({ ...at, ...TIP })),
      ],
    };
  }, [all, axis, score]);
  return (
    <div>
      <h3>{score.name}</h3>
      <Chart label={`Trend of ${score.name}. The table of runs holds the figures`} drawing={drawing} />
    </div>
  );
}

export default function Trends({ runs, axis }: TrendsProps): ReactNode {
  const legend = [...new Set(lineNames(runs))].map((name, index): [string, Look] => [name, seriesLook(index)]);
  if (runs.some((run) => run.incomplete)) {
    legend.push(["Hollow: incomplete", { colour: "var(--muted)", shape: "circle", hollow: true }]);
  }
  return (
    <>
      <div className="thirds">
        {SCORES.map((score) => (
          <Trend key={score.name} runs={runs} axis={axis} score={score} />
        ))}
      </div>
      <Legend items={legend} />
    </>
  );
}
