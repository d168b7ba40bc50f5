// Numbers, times and names as people read them.
import { collectionPhrase, experimentName, runName, someOf } from "@solveyard/contracts";
import { duration, formatCount, plural } from "@solveyard/solver";

export { collectionPhrase, duration, experimentName, plural, runName, someOf };

export const NONE = "–";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

type Maybe = number | null | undefined;

export function count(value: Maybe): string {
  return typeof value === "number" ? formatCount(value) : NONE;
}

export function rounded(value: number): string {
  return Math.abs(value) >= 100 ? whole.format(value) : threeDigits.format(value);
}

export function compact(value: Maybe): string {
  return typeof value === "number" ? short.format(value) : NONE;
}

/** Rounded down, so that 100% means all. */
export function percent(part: number, total: number): string {
  return total > 0 ? `${Math.floor((1000 * part) / total) / 10}%` : NONE;
}

/** A ratio in words, which spare the reader from inverting 0.0024. */
export function change(ratio: number): string {
  const [factor, direction] = ratio < 1 ? [1 / ratio, "less"] : [ratio, "more"];
  if (factor >= 2) return `${rounded(factor)}× ${direction}`;
  const percentage = Math.round(100 * Math.abs(ratio - 1));
  return percentage === 0 ? "about the same" : `${percentage}% ${direction}`;
}

/** In the smallest unit of time that holds at least one. */
export function rate(perSecond: number): string {
  if (perSecond >= 1) return `${rounded(perSecond)}/s`;
  return perSecond * 60 >= 1 ? `${rounded(perSecond * 60)}/min` : `${rounded(perSecond * 3600)}/h`;
}

/** An estimate, which has no use for parts of a second, nor for seconds beyond a few minutes. */
export function roughly(ms: number): string {
  const grain = ms < 5 * MINUTE ? SECOND : MINUTE;
  return duration(Math.max(Math.round(ms / grain), 1) * grain);
}

export function bytes(value: Maybe): string {
  if (typeof value !== "number") return NONE;
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), units.length - 1);
  return `${rounded(value / 1024 ** power)} ${units[power]}`;
}

export function moment(timestamp: string): string {
  return dateAndTime.format(new Date(timestamp));
}

export function ago(timestamp: string, now: number): string {
  const ms = now - Date.parse(timestamp);
  if (ms < 10 * SECOND) return "just now";
  if (ms < MINUTE) return `${Math.floor(ms / SECOND)} s ago`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)} min ago`;
  if (ms < DAY) return `${Math.floor(ms / HOUR)} h ago`;
  return `${plural(Math.floor(ms / DAY), "day")} ago`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A field's name as words: "learnedClauses" becomes "Learned clauses". */
export function words(name: string): string {
  return sentence(name.replace(/([a-z])([A-Z\d])/g, "$1 $2").toLowerCase());
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}

type Named = { title: string | null } & ({ file: string; index: number } | { position: number });

/** A puzzle with no title goes by its file. A bare number, which many collections have for titles, gets a word. */
export function puzzleName(puzzle: Named): string {
  const title = puzzle.title?.trim();
  if (title) return /^\d+$/.test(title) ? `Puzzle ${title}` : title;
  if (!("file" in puzzle)) return `Puzzle ${count(puzzle.position)}`;
  return puzzle.index === 1 ? baseName(puzzle.file) : `${baseName(puzzle.file)}, no. ${count(puzzle.index)}`;
}
