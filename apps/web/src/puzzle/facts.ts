import { count, rounded, words } from "../lib/format.ts";

const POWER_OF_TEN = /Log10$/;

function superscript(value: number): string {
  return [...String(value)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
}

/** A kind's facts or a solver's counters as names and values to show. Lists and nested values are left out. */
export function describeFacts(facts: Record<string, unknown>): [string, string][] {
  return Object.entries(facts).flatMap(([name, value]): [string, string][] => {
    if (typeof value === "string") return [[words(name), value]];
    if (typeof value === "boolean") return [[words(name), value ? "yes" : "no"]];
    if (typeof value !== "number") return [];
    if (POWER_OF_TEN.test(name))
      return [[words(name.replace(POWER_OF_TEN, "")), `10${superscript(Math.round(value))}`]];
    return [[words(name), Number.isInteger(value) ? count(value) : rounded(value)]];
  });
}
