// A result as users see it, and the queries that list results.

import { lengthIn } from "@solveyard/solver";
import { z } from "zod";
import { PuzzleIdentity } from "./collection.ts";
import { Id, PageQuery, Timestamp, text } from "./common.ts";
import { Measure } from "./kinds.ts";
import { ResultData, Status, withLengths } from "./result-fields.ts";
import { RunSettings } from "./settings.ts";

/** Lists leave out a solution that is longer. */
export const LONGEST_LISTED_SOLUTION = 65_536;

const ShownData = ResultData.omit({ warning: true });

/** With these, a file of results can be compared and reported without its run. */
const ShownSettings = RunSettings.pick({ options: true, timeLimitMs: true, memoryLimitMb: true, stateLimit: true });

export const Result = z.object({
  ...PuzzleIdentity.shape,
  solver: z.string(),
  repeat: z.number(),
  ...ShownData.shape,
  ...ShownSettings.shape,
  timeLimitMs: ShownSettings.shape.timeLimitMs.nullable().describe("Null for an import, which had no limits"),
  memoryLimitMb: ShownSettings.shape.memoryLimitMb.nullable(),
  runTotal: z
    .number()
    .nullable()
    .describe("How many results its run has when whole. Null while `solve` has not yet read all of a long input"),
  collectionSize: z.int().nullable().describe("For an import only: the distinct, valid puzzles that it answers for"),
  threads: RunSettings.shape.threads,
  solutionUrl: z.string().optional().describe("Where to get a solution that is too long for a list"),
});
export type Result = z.infer<typeof Result>;

/** What a result takes from its run. */
export type ResultContext = Pick<Result, "kind" | "solver" | "threads" | keyof typeof ShownSettings.shape> & {
  seed: number;
  origin?: string;
  collectionSize?: number;
  total?: number | null;
};

const SHOWN_FIELDS = ShownData.keyof().options;

const templates = new WeakMap<readonly Measure[], Result>();

/** Gives every result the same hidden class, and its fields the same order. */
function templateFor(measures: readonly Measure[]): Result {
  let template = templates.get(measures);
  if (template) return template;
  const names = Object.keys(withLengths(Result.omit({ solutionUrl: true }), measures).shape);
  template = Object.fromEntries(names.map((name) => [name, null])) as unknown as Result;
  templates.set(measures, template);
  return template;
}

function copy<Name extends keyof ResultData>(to: Pick<ResultData, Name>, from: ResultData, name: Name): void {
  to[name] = from[name];
}

/** Puts a result together, in the same way wherever it comes from. */
export function resultOf(
  puzzle: Omit<PuzzleIdentity, "kind">,
  run: ResultContext,
  repeat: number,
  data: ResultData,
  measures: readonly Measure[],
): Result {
  const result: Result & Record<Measure, unknown> = { ...templateFor(measures) };
  result.file = puzzle.file;
  result.index = puzzle.index;
  result.position = puzzle.position;
  result.title = puzzle.title;
  result.kind = run.kind;
  result.hash = puzzle.hash;
  result.warnings = data.warning === null ? puzzle.warnings : [...puzzle.warnings, data.warning];
  result.solver = run.solver;
  result.repeat = repeat;
  for (const name of SHOWN_FIELDS) copy(result, data, name);
  for (const measure of measures) result[measure] = lengthIn(data, measure);
  result.seed ??= run.seed;
  result.options = run.options;
  if (run.origin === "imported") {
    result.collectionSize = run.collectionSize ?? null;
  } else {
    result.timeLimitMs = run.timeLimitMs;
    result.memoryLimitMb = run.memoryLimitMb;
  }
  result.stateLimit = run.stateLimit;
  result.threads = run.threads;
  result.runTotal = run.total ?? null;
  return result;
}

/** A puzzle's result in one of all the runs that tried it. */
export const PuzzleResult = Result.extend({
  runId: Id,
  collectionId: Id,
  label: z.string().nullable(),
  runCreatedAt: Timestamp,
  proven: z.boolean().describe("False for an `unsolvable` that is only claimed"),
});
export type PuzzleResult = z.infer<typeof PuzzleResult>;

export const ListedResult = Result.extend({
  runId: Id.optional().describe("With `joined`, the run that the result comes from"),
});
export type ListedResult = z.infer<typeof ListedResult>;

/** Results are sorted by one of these, or by a measure. */
export const SORT_FIELDS = ["position", "title", "status", "cpuMs", "explored"];

/** Which of a run's results are wanted, and in what order. */
export const ResultChoice = z.object({
  status: Status.optional(),
  q: text(200).optional().describe("Part of a title or file name, in any case and with or without accents"),
  sort: z.string().default("position"),
  order: z.enum(["asc", "desc"]).default("asc"),
  joined: z
    .stringbool()
    .default(false)
    .describe("One result for each entry: the best in the run's family, which is a first run and all its retries"),
});
export type ResultChoice = z.output<typeof ResultChoice>;

export const ResultQuery = PageQuery.extend(ResultChoice.shape);
export type ResultQuery = z.output<typeof ResultQuery>;

export const CountQuery = ResultChoice.pick({ q: true, joined: true });
export type CountQuery = z.output<typeof CountQuery>;

export const ResultCounts = z.object({ total: z.number(), counts: z.record(Status, z.number()) });
export type ResultCounts = z.infer<typeof ResultCounts>;

export const JoinedCounts = z.object({
  runIds: z.array(Id).describe("The first run and all its retries, the oldest first"),
  deletedRunIds: z.array(Id).describe("Members that have been deleted, whose results are missing"),
  total: z.number().describe("One for each entry that has a result"),
  counts: z.record(Status, z.number()),
});
export type JoinedCounts = z.infer<typeof JoinedCounts>;

export const ExportQuery = z.object({
  format: text(20).default("jsonl").describe("jsonl, csv, parquet, or a format of the kind, such as sok"),
});

export const RunExportQuery = ExportQuery.extend(ResultChoice.shape);

export const RunSaving = z.object({
  measure: Measure,
  before: z.number().describe("The sum of the starting solutions' lengths"),
  after: z.number(),
  shortened: z.number().describe("How many results are shorter than their start"),
  puzzles: z.number().describe("How many solved results had a start"),
});
export type RunSaving = z.infer<typeof RunSaving>;
