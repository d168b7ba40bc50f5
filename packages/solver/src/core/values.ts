// The small types that both a kind and its checker's judgement are described with.

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** A square of a board, from 0. */
export type Square = [row: number, column: number];

/** The name of a length that a checker counts. A kind with a length of its own adds the name here. */
export type Measure = string;

/** The length that a result or a check has in a measure, which is its field of that name. */
export function lengthIn(holder: object, measure: Measure): number | null {
  const length = (holder as Record<Measure, unknown>)[measure];
  return typeof length === "number" ? length : null;
}

/**
 * `{ ...base, ...more }`, for what is done once for each puzzle. When a literal starts with a spread and then adds fields, Node 20
 * gives each object a hidden class of its own. That takes up to ten times as long, and slows all the code that reads it.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return { __proto__: Object.prototype, ...base, ...more };
}
