import { z } from "zod";
import { PuzzleIdentity } from "./collection.ts";
import { Id, PageQuery, Timestamp, text } from "./common.ts";

export const STATUSES = ["solved", "unsolvable", "gave-up", "invalid", "cancelled", "error"] as const;
export const Status = z.enum(STATUSES);
export type Status = z.infer<typeof Status>;

/** Lists leave out a solution that is longer. */
export const LONGEST_LISTED_SOLUTION = 65_536;

/** What became of one puzzle. */
export const Finding = z.object({
  status: Status,
  limit: z.enum(["time", "memory", "states"]).nullable(),
  message: z.string().nullable(),
  solution: z.string().nullable(),
  moves: z.number().nullable(),
  pushes: z.number().nullable(),
  steps: z.number().nullable(),
  optimal: z.enum(["pushes", "moves", "steps"]).nullable(),
  explored: z.number().nullable(),
  wallMs: z.number(),
  cpuMs: z.number(),
  peakBytes: z.number().nullable(),
  stats: z.record(z.string(), z.unknown()),
});
export type Finding = z.infer<typeof Finding>;

/** A finding as a solver process reports it. The warning joins those of the puzzle. */
export interface SignedFinding extends Finding {
  solverVersion: string;
  warning: string | null;
}

export const Result = z.object({
  ...PuzzleIdentity.shape,
  solver: z.string(),
  solverVersion: z.string().nullable().describe("Null for a cancelled result"),
  machine: z.string().nullable().describe("Processor, system and Node version: equal on like machines"),
  repeat: z.number(),
  ...Finding.shape,
  solutionUrl: z.string().optional().describe("Where to get a solution that is too long for a list"),
});
export type Result = z.infer<typeof Result>;

/** A puzzle's result in one of all the runs that tried it. */
export const PuzzleResult = Result.extend({
  runId: Id,
  collectionId: Id,
  label: z.string().nullable(),
  runCreatedAt: Timestamp,
});
export type PuzzleResult = z.infer<typeof PuzzleResult>;

export const RESULT_SORTS = ["position", "title", "status", "cpuMs", "explored", "moves", "pushes", "steps"] as const;

export const ResultQuery = PageQuery.extend({
  status: Status.optional(),
  q: text(200).optional().describe("Part of a title or file name"),
  sort: z.enum(RESULT_SORTS).default("position"),
  order: z.enum(["asc", "desc"]).default("asc"),
});
export type ResultQuery = z.output<typeof ResultQuery>;

export const ExportQuery = z.object({
  format: text(20).default("jsonl").describe("jsonl, csv, or a format of the kind, such as sok"),
});

export const RunExportQuery = ExportQuery.extend(ResultQuery.pick({ status: true, q: true }).shape);

/** A result's fields for a puzzle that was never searched. */
export function emptyFinding(status: Status, message: string | null): Finding {
  return {
    status,
    limit: null,
    message,
    solution: null,
    moves: null,
    pushes: null,
    steps: null,
    optimal: null,
    explored: null,
    wallMs: 0,
    cpuMs: 0,
    peakBytes: null,
    stats: {},
  };
}

/** Puts a result together, with its fields in the same order wherever it comes from. */
export function resultOf(
  puzzle: Omit<PuzzleIdentity, "kind">,
  run: Pick<Result, "kind" | "solver">,
  attempt: Pick<Result, "repeat" | "machine">,
  finding: Finding & { solverVersion: string | null; warning: string | null },
): Result {
  return {
    file: puzzle.file,
    index: puzzle.index,
    position: puzzle.position,
    title: puzzle.title,
    kind: run.kind,
    hash: puzzle.hash,
    warnings: finding.warning === null ? puzzle.warnings : [...puzzle.warnings, finding.warning],
    solver: run.solver,
    solverVersion: finding.solverVersion,
    machine: attempt.machine,
    repeat: attempt.repeat,
    status: finding.status,
    limit: finding.limit,
    message: finding.message,
    solution: finding.solution,
    moves: finding.moves,
    pushes: finding.pushes,
    steps: finding.steps,
    optimal: finding.optimal,
    explored: finding.explored,
    wallMs: finding.wallMs,
    cpuMs: finding.cpuMs,
    peakBytes: finding.peakBytes,
    stats: finding.stats,
  };
}

export function noCounts(): Record<Status, number> {
  return { solved: 0, unsolvable: 0, "gave-up": 0, invalid: 0, cancelled: 0, error: 0 };
}
