// Puts facts and counters into words, whatever their names.
import type { ReactNode } from "react";
import { count, rounded, words } from "../lib/format.ts";

const POWER_OF_TEN = /Log10$/;

function describe(name: string, value: unknown): ReactNode {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return null;
  if (!POWER_OF_TEN.test(name)) return Number.isInteger(value) ? count(value) : rounded(value);
  return (
    <>
      10<span className="unseen"> to the power </span>
      <sup>{count(value)}</sup>
    </>
  );
}

/**
 * A kind's facts or a solver's counters as names and values to show. Lists and nested values are left out, and so is
 * a value that is also given as a power of ten.
 */
export function describeFacts(facts: Record<string, unknown>): [string, ReactNode][] {
  return Object.entries(facts)
    .filter(([name]) => !(`${name}Log10` in facts))
    .map(([name, value]): [string, ReactNode] => [words(name.replace(POWER_OF_TEN, "")), describe(name, value)])
    .filter(([, shown]) => shown !== null);
}
