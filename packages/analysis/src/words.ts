import type { Ratio } from "@solveyard/contracts";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function threeDigits(value: number): string {
  return value >= 1000 ? formatCount(Math.round(value)) : String(Number(value.toPrecision(3)));
}

export function formatMs(ms: number): string {
  return ms >= 1000 ? `${threeDigits(ms / 1000)} s` : `${threeDigits(ms)} ms`;
}

export function formatFactor(factor: number): string {
  return `${factor >= 0.1 && factor < 10 ? factor.toFixed(2) : threeDigits(factor)}×`;
}

export function formatInterval({ low, high }: Ratio): string {
  return `${formatFactor(low)} to ${formatFactor(high)}`;
}
