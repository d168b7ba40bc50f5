// What the benchmarks count as a wrong answer and as a leak, and the exit status that their figures earn.
import type { Figure } from "./harness.ts";

const WRONG_ANSWER = 1;
const MISSED_TARGET = 3;

/** The most that a gauge may rise from the third quarter of the time to the last, and from any quarter to the last. */
const MOST_LATE_GROWTH = 1.25;
const MOST_GROWTH = 1.5;

export const LEVELLING_TARGET = `${MOST_LATE_GROWTH}× the third quarter, and ${MOST_GROWTH}× the lowest`;

/** Giving up misses a target. Any other answer than the known one is wrong. */
export function isWrong(answer: string, known: string | undefined): boolean {
  return answer !== "gave-up" && answer !== known;
}

/**
 * Whether a gauge has stopped growing, by its level in each quarter of the time. The last two alone cannot tell: a steady
 * leak that triples memory adds only 22% between them.
 */
export function hasLevelledOff(levels: number[]): boolean {
  const [, , third, last] = levels;
  return last <= MOST_LATE_GROWTH * third && last <= MOST_GROWTH * Math.min(...levels);
}

export function markOf({ met, wrong }: Figure): string {
  if (wrong) return "WRONG";
  if (met === undefined) return "";
  return met ? "met" : "MISSED";
}

export function exitStatusOf(figures: Figure[]): number {
  if (figures.some(({ wrong }) => wrong)) return WRONG_ANSWER;
  return figures.some(({ met }) => met === false) ? MISSED_TARGET : 0;
}
