// The dashboard imports this, so it stands apart from the schemas, which need zod.
import type { PassAt } from "./reports.ts";

/** Every k for which some row has a `passAt`, in rising order. */
export function attemptCounts(rows: { passAt: PassAt | null }[]): string[] {
  return Object.keys(Object.assign({}, ...rows.map(({ passAt }) => passAt)));
}
