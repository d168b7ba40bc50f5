// Counts and times as people read them, in messages, the command, reports and the dashboard alike.
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function plural(count: number | bigint, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${Number(count) === 1 ? one : many}`;
}

function inOneUnit(value: number, unit: string): string {
  return `${Number(value.toPrecision(3))} ${unit}`;
}

function inTwoUnits(ms: number, large: [number, string], small: [number, string]): string {
  const total = Math.round(ms / small[0]);
  const perLarge = large[0] / small[0];
  const rest = total % perLarge;
  return `${Math.floor(total / perLarge)} ${large[1]}${rest > 0 ? ` ${rest} ${small[1]}` : ""}`;
}

/** Each threshold lies where the smaller unit would round up to the larger. An unknown time is a dash. */
export function duration(ms: number | null | undefined): string {
  if (typeof ms !== "number") return "–";
  if (ms > 0 && ms < 0.9995) return inOneUnit(ms * 1000, "µs");
  if (ms < 999.5) return inOneUnit(ms, "ms");
  if (ms < MINUTE - 50) return inOneUnit(ms / SECOND, "s");
  if (ms < HOUR - SECOND / 2) return inTwoUnits(ms, [MINUTE, "min"], [SECOND, "s"]);
  if (ms < DAY - MINUTE / 2) return inTwoUnits(ms, [HOUR, "h"], [MINUTE, "min"]);
  return inTwoUnits(ms, [DAY, "d"], [HOUR, "h"]);
}

const upToOneDecimal = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/** A mean of counts keeps one decimal, in the dashboard and in every report alike. */
export function formatCount(count: number): string {
  return upToOneDecimal.format(count);
}

/** A share from 0 to 1, as a percentage. */
export function formatShare(share: number): string {
  return `${formatCount(100 * share)}%`;
}

const DIRECTION = /(?:(?:move|push)[ _])?(up|down|left|right)/gi;
const CONJUNCTION = /\b(?:and|then)\b/gi;

/** Writes each direction as its first letter, in lower case, and drops the "and" or "then" between two. */
export function directionsAsLetters(text: string): string {
  return text.replace(DIRECTION, (_, word: string) => word[0].toLowerCase()).replace(CONJUNCTION, " ");
}
