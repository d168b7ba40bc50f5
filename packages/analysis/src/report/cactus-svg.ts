// Draws a cactus plot as SVG: how many puzzles were answered, across, within which time each, upwards on a log scale.
import type { RunTimes } from "@solveyard/contracts";
import escapeHtml from "escape-html";
import { duration, formatCount } from "../text/words.ts";

export interface Curve {
  name: string;
  /** The class that gives its line a colour and a dash. */
  style: string;
  points: RunTimes["cactus"];
}

const WIDTH = 900;
const HEIGHT = 440;
const FRAME = { left: 84, right: WIDTH - 24, top: 12, bottom: HEIGHT - 52 };
const MOST_COUNT_TICKS = 8;

/** Multiples of 1, 2 or 5 times a power of ten, from 0 up to `most`. */
function countTicks(most: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_COUNT_TICKS)));
  const step = [1, 2, 5].map((digit) => digit * power).find((size) => most / size <= MOST_COUNT_TICKS) ?? 10 * power;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** At least one curve must have a point. */
export function cactusSvg(curves: Curve[], puzzles: number): string {
  const decades = curves.flatMap(({ points }) => points.map(({ cpuMs }) => Math.log10(cpuMs)));
  const lowest = Math.floor(Math.min(...decades));
  const highest = Math.max(lowest + 1, Math.ceil(Math.max(...decades)));
  const { left, right, top, bottom } = FRAME;
  const x = (count: number): string => (left + ((right - left) * count) / puzzles).toFixed(1);
  const y = (ms: number): string =>
    (bottom - ((bottom - top) * (Math.log10(ms) - lowest)) / (highest - lowest)).toFixed(1);
  const timeAxis = Array.from({ length: highest - lowest + 1 }, (_, index) => 10 ** (lowest + index)).map(
    (ms) => `<path class="grid" d="M${left} ${y(ms)}H${right}"/>
      <text x="${left - 8}" y="${y(ms)}" dy="4" text-anchor="end">${duration(ms)}</text>`,
  );
  const countAxis = countTicks(puzzles).map(
    (count) => `<path class="grid" d="M${x(count)} ${top}V${bottom}"/>
      <text x="${x(count)}" y="${bottom + 20}" text-anchor="middle">${formatCount(count)}</text>`,
  );
  const lines = curves.flatMap(({ name, style, points }) => {
    const last = points.at(-1);
    if (!last) return [];
    const path = points.map(({ count, cpuMs }) => `${x(count)},${y(cpuMs)}`).join(" ");
    return `<g class="curve ${style}"><title>${escapeHtml(name)}</title><polyline points="${path}"/>
      <circle cx="${x(last.count)}" cy="${y(last.cpuMs)}" r="4"/></g>`;
  });
  return `<svg class="plot" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Cactus plot">
    ${[...timeAxis, ...countAxis, ...lines].join("\n")}
    <text x="${(left + right) / 2}" y="${HEIGHT - 8}" text-anchor="middle">Puzzles answered</text>
    <text transform="translate(14 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">CPU time for one puzzle</text>
  </svg>`;
}
