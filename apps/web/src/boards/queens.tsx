// An N-Queens board: a chessboard when it is small, and a plot when it is large.
import { type QueensSquare, type QueensView, queensRows, queensView } from "@solveyard/queens/view";
import { Crown } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { ScoreTrace } from "../charts/index.ts";
import { count } from "../lib/format.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Card } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { DENSITY_CELLS, densityOf } from "./density.ts";
import { Grid, placed } from "./grid.tsx";
import type { BoardProps } from "./props.ts";

/** A larger board is drawn as a plot. */
const LARGEST_BOARD = 40;
const PLOT_PIXELS = 1000;
/** With more queens, their dots would be smaller than the pixels of a phone. */
const MOST_DOTS = 5000;
/** The opacity, of 255, where queens stand at their mean density. */
const MEAN_INK = 100;
const CROWN = "M.25 .66L.17 .33L.37 .48L.5 .23L.63 .48L.83 .33L.75 .66zM.26 .73h.48v.06h-.48z";

interface PlacementProps {
  view: QueensView;
  /** Each column's row, or -1. */
  rows: Int32Array;
  label: string;
}

function Chessboard({ view: { size, pins }, rows, label }: PlacementProps): ReactNode {
  const queen = ({ column, row }: QueensSquare, pinned: boolean): ReactNode => (
    <g key={`${column},${row}`} className={pinned ? "queen pinned" : "queen"} style={placed([column, row])}>
      {pinned && <rect x={0.06} y={0.06} width={0.88} height={0.88} rx={0.16} />}
      <path d={CROWN} />
    </g>
  );
  const free = Array.from(rows, (row, column) => ({ row, column })).filter(
    ({ row, column }) => row >= 0 && !pins.some((pin) => pin.column === column),
  );
  return (
    <Grid width={size} height={size} label={label}>
      <pattern id="chequer" width={2} height={2} patternUnits="userSpaceOnUse">
        <rect className="light-square" width={2} height={2} />
        <path className="dark-square" d="M1 0h1v1h-2v1h1z" />
      </pattern>
      <rect width={size} height={size} rx={size / 80} fill="url(#chequer)" />
      {free.map((square) => queen(square, false))}
      {pins.map((square) => queen(square, true))}
    </Grid>
  );
}

function drawDensity(context: CanvasRenderingContext2D, rows: Int32Array): void {
  const image = new ImageData(DENSITY_CELLS, DENSITY_CELLS);
  for (const [cell, density] of densityOf(rows).entries()) image.data[4 * cell + 3] = density * MEAN_INK;
  const small = new OffscreenCanvas(DENSITY_CELLS, DENSITY_CELLS);
  small.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(small, 0, 0, PLOT_PIXELS, PLOT_PIXELS);
}

function draw(context: CanvasRenderingContext2D, { size, pins }: QueensView, rows: Int32Array): void {
  const at = (index: number): number => ((index + 0.5) * PLOT_PIXELS) / size;
  const radius = Math.min(130 / Math.sqrt(size), 8);
  context.reset();
  if (size > MOST_DOTS) drawDensity(context, rows);
  else {
    rows.forEach((row, column) => {
      if (row < 0) return;
      context.beginPath();
      context.arc(at(column), at(row), radius, 0, 2 * Math.PI);
      context.fill();
    });
  }
  // The drawing so far is only a stencil. This one colour reads well in both themes.
  context.globalCompositeOperation = "source-in";
  context.fillStyle = "#2a9d7c";
  context.fillRect(0, 0, PLOT_PIXELS, PLOT_PIXELS);
  context.globalCompositeOperation = "source-over";
  // Squares that are large enough to find when there are few would merge into blots when there are thousands.
  const side = Math.min(Math.max(120 / Math.sqrt(pins.length), 2.5), 18);
  context.fillStyle = "#d9660f";
  for (const { column, row } of pins) context.fillRect(at(column) - side / 2, at(row) - side / 2, side, side);
}

function DotPlot({ view, rows, label }: PlacementProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (context) draw(context, view, rows);
  }, [view, rows]);
  return (
    <canvas ref={canvas} className="dot-plot" width={PLOT_PIXELS} height={PLOT_PIXELS} role="img" aria-label={label} />
  );
}

function startingRows({ size, starts }: QueensView): Int32Array {
  const rows = new Int32Array(size).fill(-1);
  for (const { column, row } of starts) rows[column] = row;
  return rows;
}

export default function QueensBoard({ text, solution, fault, stats }: BoardProps): ReactNode {
  const view = useMemo(() => queensView(text), [text]);
  const placement = useMemo(() => (solution === null ? null : queensRows(view.size, solution)), [view, solution]);
  const rows = useMemo(() => placement ?? startingRows(view), [view, placement]);
  const large = view.size > LARGEST_BOARD;
  const Drawing = large ? DotPlot : Chessboard;
  const answer = fault ? "A rejected answer" : "A solution";
  const label = `${placement === null ? "The start" : answer} on a board of ${count(view.size)} × ${count(view.size)}`;
  const bare = view.pins.length === 0 && rows.every((row) => row < 0);
  const caption = [
    `${label}.`,
    large && !bare && (view.size > MOST_DOTS ? "The darker a place, the more queens it has." : "Each dot is a queen."),
    large && !bare && "Columns run across and rows down.",
    view.pins.length > 0 &&
      (view.pins.length === 1
        ? "A square marks the pinned queen."
        : `Squares mark the ${count(view.pins.length)} pinned queens.`),
  ];
  const trace = Array.isArray(stats.trace) ? (stats.trace as [number, number][]) : [];
  return (
    <>
      <section className="card" aria-label="Board">
        <div className="stage">
          {large && bare ? (
            <Empty icon={Crown} title="No queen is placed">
              The board starts empty, and a solution shows here as a plot.
            </Empty>
          ) : (
            <Drawing view={view} rows={rows} label={label} />
          )}
        </div>
        <p className="card-body muted">{caption.filter(Boolean).join(" ")}</p>
      </section>
      {trace.length > 0 && (
        <Card
          title="Score trace"
          hint="The best score so far. Each pair of attacking queens costs 1, so 0 is a solution."
        >
          <Boundary>
            <ScoreTrace trace={trace} />
          </Boundary>
        </Card>
      )}
    </>
  );
}
