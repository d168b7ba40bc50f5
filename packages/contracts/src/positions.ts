// Lists of positions as people write them, such as "1-10,25".
import { Refusal } from "./refusal.ts";

export type PositionRange = [first: number, last: number];

function parseRange(item: string): PositionRange {
  const [, first, last = first] = /^(\d{1,9})(?:\s*(?:-|–|\.\.)\s*(\d{1,9}))?$/.exec(item.trim()) ?? [];
  if (Number(first) >= 1 && Number(last) >= Number(first)) return [Number(first), Number(last)];
  throw new Refusal("invalid", `"${item.trim()}" is no position or range: count from 1, as in 1-10,25`);
}

/** The same positions as ranges that are in order and do not touch. */
export function parsePositions(given: string | readonly (string | number)[]): PositionRange[] {
  const ranges = String(given).split(",").map(parseRange);
  const merged: PositionRange[] = [];
  for (const [first, last] of ranges.sort((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

/** Refuses positions that the input does not have, since a run that silently left them out would mislead. */
export function checkPositions(ranges: readonly PositionRange[], total: number): void {
  const last = ranges.at(-1)?.[1] ?? 0;
  if (last > total) throw new Refusal("invalid", `there is no position ${last}: the last puzzle is number ${total}`);
}
