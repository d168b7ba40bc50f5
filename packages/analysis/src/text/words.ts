// Numbers and text as the reports print them.
import type { Ratio } from "@solveyard/contracts";

import { formatCount } from "@solveyard/solver";

export { duration, formatCount, formatShare, plural } from "@solveyard/solver";

const SMALLEST_P = 0.001;

/** A difference of two shares, in percentage points with their sign. */
export function formatPoints(difference: number): string {
  return (100 * difference).toLocaleString("en-US", { maximumFractionDigits: 1, signDisplay: "exceptZero" });
}

function threeDigits(value: number): string {
  return value >= 1000 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(3)));
}

export function formatFactor(factor: number): string {
  return `${factor >= 0.1 && factor < 10 ? factor.toFixed(2) : threeDigits(factor)}×`;
}

export function formatInterval({ low, high }: Ratio): string {
  return low === null || high === null ? "none" : `${formatFactor(low)} to ${formatFactor(high)}`;
}

export function formatP(p: number): string {
  return p < SMALLEST_P ? `p < ${SMALLEST_P}` : `p = ${Number(p.toPrecision(2))}`;
}

/** Users' text with no line break, no control character, and nothing that reorders the text around it. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, " ");
}
