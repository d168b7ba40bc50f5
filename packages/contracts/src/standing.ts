// The dashboard shows this too, so this file imports nothing.

/** A search's bounds or its best position in a few words, or null if its solver tells neither. */
export function standingOf({ lowerBound, upperBound, boundMeasure, best }: Record<string, unknown>): string | null {
  if (typeof lowerBound !== "number") return typeof best === "string" ? best : null;
  const bounds = typeof upperBound === "number" ? `${lowerBound} to ${upperBound}` : `at least ${lowerBound}`;
  return typeof boundMeasure === "string" ? `${bounds} ${boundMeasure}` : bounds;
}
