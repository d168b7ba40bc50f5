// Small, plain pictures of puzzles for the gallery. Each is a handful of paths, so a page of them draws at once.
import { klotskiView } from "@solveyard/klotski/view";
import { queensView } from "@solveyard/queens/view";
import type { ReactNode } from "react";
import { compact } from "../lib/format.ts";
import { aroundCells, lookOf } from "./klotski-shapes.ts";
import type { ThumbnailProps } from "./props.ts";

/** On a larger board a square would be too small to see. */
const LARGEST_CHEQUERED = 24;

type Point = [x: number, y: number];

function squares(points: Point[], inset: number): string {
  const side = 1 - 2 * inset;
  return points.map(([x, y]) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`).join("");
}

function Picture({ width, height, children }: { width: number; height: number; children: ReactNode }): ReactNode {
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {children}
    </svg>
  );
}

export function SokobanThumbnail({ text }: ThumbnailProps): ReactNode {
  const rows = text.trimEnd().split("\n");
  const where = (symbols: string): Point[] =>
    rows.flatMap((row, y) => [...row].flatMap((symbol, x): Point[] => (symbols.includes(symbol) ? [[x, y]] : [])));
  // A wall is one stroke for each stretch of a row, which keeps a large level quick to draw and free of seams.
  const walls = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ 0: { length }, index }) => `M${index} ${y}h${length}v1h${-length}z`),
  );
  return (
    <Picture width={Math.max(...rows.map((row) => row.length))} height={rows.length}>
      <path className="wall" d={walls.join("")} />
      <path className="goal-mark" d={squares(where("."), 0.32)} />
      <path className="box box-top" d={squares(where("$"), 0.1)} />
      <path className="box home box-top" d={squares(where("*"), 0.1)} />
      {where("@+").map(([x, y]) => (
        <circle key={`${x},${y}`} className="keeper keeper-top" cx={x + 0.5} cy={y + 0.5} r={0.42} />
      ))}
    </Picture>
  );
}

export function KlotskiThumbnail({ text }: ThumbnailProps): ReactNode {
  const { width, height, walls, pieces } = klotskiView(text);
  return (
    <Picture width={width} height={height}>
      <path className="wall" d={aroundCells(walls, 0, 0)} />
      {pieces.map((piece) => (
        <g key={`${piece.cells[0].row},${piece.cells[0].column}`} className={`piece ${lookOf(piece)}`}>
          <path className="piece-top" d={aroundCells(piece.cells, 0.06, 0.12)} />
        </g>
      ))}
    </Picture>
  );
}

export function QueensThumbnail({ text }: ThumbnailProps): ReactNode {
  const { size, pins } = queensView(text);
  if (size > LARGEST_CHEQUERED) return <span className="figure">{compact(size)}</span>;
  const all = Array.from({ length: size * size }, (_, at): Point => [at % size, Math.floor(at / size)]);
  const dark = all.filter(([x, y]) => (x + y) % 2 === 1);
  const pinned = pins.map(({ column, row }): Point => [column, row]);
  return (
    <Picture width={size} height={size}>
      <rect className="light-square" width={size} height={size} />
      <path className="dark-square" d={squares(dark, 0)} />
      <path className="box box-top" d={squares(pinned, 0.1)} />
    </Picture>
  );
}
