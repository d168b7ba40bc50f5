import { Refusal } from "./refusal.ts";

export const MEGABYTE = 1024 * 1024;
export const DAY_MS = 86_400_000;

/** Each limit's setting and default. */
const LIMITS = {
  uploadMb: ["SOLVEYARD_MAX_UPLOAD_MB", 256],
  files: ["SOLVEYARD_MAX_FILES", 10_000],
  puzzles: ["SOLVEYARD_MAX_PUZZLES", 2_000_000],
  xmlDepth: ["SOLVEYARD_MAX_XML_DEPTH", 64],
  timeLimitMs: ["SOLVEYARD_MAX_TIME_LIMIT_MS", DAY_MS],
  memoryLimitMb: ["SOLVEYARD_MAX_MEMORY_LIMIT_MB", 65_536],
  resultsPerRun: ["SOLVEYARD_MAX_RESULTS_PER_RUN", 100_000_000],
  gradingMs: ["SOLVEYARD_MAX_GRADING_MS", 60_000],
} as const;

export type ServiceLimits = Record<keyof typeof LIMITS, number>;
export type Environment = Record<string, string | undefined>;

const LARGEST_SETTING = 2 ** 31 - 1;

export function wholeSetting(environment: Environment, name: string, fallback: number): number {
  const given = environment[name]?.trim();
  if (!given) return fallback;
  if (/^[1-9]\d*$/.test(given) && Number(given) <= LARGEST_SETTING) return Number(given);
  throw new Refusal("invalid", `${name} must be a whole number from 1 to ${LARGEST_SETTING}, not "${given}"`);
}

export function readLimits(environment: Environment): ServiceLimits {
  const limits = Object.entries(LIMITS).map(([key, [name, fallback]]) => [
    key,
    wholeSetting(environment, name, fallback),
  ]);
  return Object.fromEntries(limits) as ServiceLimits;
}

/** Words such as "the limit of 256 MB (SOLVEYARD_MAX_UPLOAD_MB)". */
export function describeLimit(limits: ServiceLimits, key: keyof ServiceLimits, unit: string): string {
  return `the limit of ${limits[key].toLocaleString("en-US")} ${unit} (${LIMITS[key][0]})`;
}

/** How long a deleted run or collection can be restored. */
export const BIN_DAYS = 7;
