// The colours, shapes and dashes that tell series apart, and their legend.
import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";

/** Outlines around the origin, for a size of 1. */
const SHAPES = {
  circle: Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]),
  square: [
    [-0.9, -0.9],
    [0.9, -0.9],
    [0.9, 0.9],
    [-0.9, 0.9],
  ],
  up: [
    [0, -1.3],
    [1.2, 0.9],
    [-1.2, 0.9],
  ],
  down: [
    [0, 1.3],
    [1.2, -0.9],
    [-1.2, -0.9],
  ],
  diamond: [
    [0, -1.3],
    [1.3, 0],
    [0, 1.3],
    [-1.3, 0],
  ],
  bow: [
    [-1.1, -1.1],
    [1.1, 1.1],
    [1.1, -1.1],
    [-1.1, 1.1],
  ],
};
type Shape = keyof typeof SHAPES;

/** How a series is drawn. It has a shape or a dash as well as its colour. */
export interface Look {
  colour: string;
  shape?: Shape;
  dash?: string;
  hollow?: boolean;
}

const DASHES = ["none", "6 4", "1 4", "10 4 2 4", "3 3", "14 5"];

export function seriesLook(index: number): Required<Omit<Look, "hollow">> {
  const shapes = Object.keys(SHAPES) as Shape[];
  const lap = Math.floor(index / shapes.length);
  return {
    colour: `var(--series-${index % shapes.length})`,
    shape: shapes[(index + lap) % shapes.length],
    dash: DASHES[(index + lap) % DASHES.length],
  };
}

export function dots(data: object[], { colour, shape = "circle", hollow }: Look, options: Plot.DotOptions): Plot.Dot {
  const symbol = {
    draw(path: CanvasPath, area: number): void {
      const radius = Math.sqrt(area / Math.PI);
      SHAPES[shape].forEach(([x, y], corner) => {
        path[corner === 0 ? "moveTo" : "lineTo"](x * radius, y * radius);
      });
      path.closePath();
    },
  };
  return Plot.dot(data, { symbol, stroke: colour, fill: hollow ? "var(--surface)" : colour, ...options });
}

export function Legend({ items }: { items: [string, Look][] }): ReactNode {
  return (
    <ul className="legend">
      {items.map(([name, { colour, shape, dash, hollow }]) => (
        <li key={name}>
          <svg viewBox={dash ? "-14 -7 28 14" : "-7 -7 14 14"} width={dash ? 28 : 14} height={14} aria-hidden="true">
            {dash && (
              <path d="M-13 0H13" stroke={colour} strokeWidth={2} strokeDasharray={dash} strokeLinecap="round" />
            )}
            {shape && (
              <polygon
                points={SHAPES[shape].map(([x, y]) => `${4 * x},${4 * y}`).join(" ")}
                stroke={colour}
                strokeWidth={1.5}
                fill={hollow ? "var(--surface)" : colour}
              />
            )}
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}
