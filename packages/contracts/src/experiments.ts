// Experiments, which start many runs at once, and reports, which rank any number of runs in one table.
import { z } from "zod";
import { CommitHistory } from "./commit-history.ts";
import { Id, IdInput, PageQuery, Timestamp, text } from "./common.ts";
import { Cactus, PassAt, Trust } from "./reports.ts";
import { Result } from "./result.ts";
import { MAX_COMMITS } from "./revisions.ts";
import { Run, RunRequest, RunState } from "./run.ts";

export * from "./attempt-counts.ts";
export * from "./commit-history.ts";

/** The most runs in one experiment, and in one report. */
export const MAX_EXPERIMENT_RUNS = 1000;

const OptionValue = Run.shape.options.valueType;

export const ExperimentRequest = RunRequest.omit({ solver: true }).extend({
  solvers: z.array(text(100)).min(1).max(MAX_EXPERIMENT_RUNS).optional().describe("By default, the kind's first"),
  sweep: z
    .record(text(100), z.array(OptionValue).min(1).max(MAX_EXPERIMENT_RUNS))
    .optional()
    .describe("The values to try of each option. A solver that lacks the option runs without it"),
  revisions: z
    .array(text(400))
    .min(1)
    .max(MAX_COMMITS)
    .optional()
    .describe("Git revisions, or ranges such as main~5..main, beside any in `revision`"),
  seeds: z.number().int().min(1).max(MAX_EXPERIMENT_RUNS).optional().describe("How many seeds, from `seed` upwards"),
});
export type ExperimentRequest = z.output<typeof ExperimentRequest>;

export const Experiment = z.object({
  id: Id,
  runIds: z.array(Id).describe("Without those in the bin"),
  collectionId: Id,
  collectionName: z.string(),
  kind: z.string(),
  label: z.string().nullable(),
  owner: z.string().nullable(),
  solvers: z.array(z.string()),
  state: RunState.describe("It has ended once all its runs have, and is `cancelled` if any of them is"),
  total: z.number().describe("Results, over all its runs"),
  done: z.number(),
  createdAt: Timestamp,
});
export type Experiment = z.infer<typeof Experiment>;

export const ExperimentDetail = Experiment.extend({ runs: z.array(Run) });
export type ExperimentDetail = z.infer<typeof ExperimentDetail>;

export const ExperimentQuery = PageQuery.extend({
  collectionId: IdInput.optional(),
  owner: text(200).optional(),
});
export type ExperimentQuery = z.output<typeof ExperimentQuery>;

export const ReportFormat = z.enum(["json", "csv", "markdown", "latex", "html"]);
export type ReportFormat = z.infer<typeof ReportFormat>;

export const ReportQuery = Trust.extend({
  runs: z
    .string()
    .regex(/^ *\d+ *(, *\d+ *)*$/, "must be ids with commas between them, such as 1,2,3")
    .optional(),
  experiment: IdInput.optional(),
  format: ReportFormat.default("json"),
});
export type ReportQuery = z.output<typeof ReportQuery>;

const Range = z.object({ min: z.number(), max: z.number() });

const Par2 = z
  .number()
  .nullable()
  .describe(
    "Mean CPU milliseconds a puzzle, where an unanswered puzzle costs twice the time limit. Null without times",
  );

export const ReportRow = z.object({
  name: z.string().describe("The solver, with whatever sets it apart from the other rows"),
  solver: z.string(),
  options: Run.shape.options,
  solverVersion: z.string().nullable(),
  runIds: z.array(Id),
  answered: z.number().describe("Distinct puzzles, solved or unsolvable. The mean over its runs"),
  passAt: PassAt.nullable().describe("For an import or a file of grades, and otherwise null"),
  leads: z.boolean().describe("It is the best row, or ties with that within their ranges"),
  unconfirmed: z.number().describe("Claims of unsolvable that nothing confirms. They are not in `answered`"),
  par2: Par2,
  unique: z.number().describe("Puzzles that some run of this row answered, and none of any other"),
  wrong: z.number().describe("Puzzles that it calls unsolvable, though a run has a checked solution"),
  incomplete: z.boolean().describe("Some of its results are missing, errors or not measured"),
  spread: z.object({ answered: Range, par2: Range.nullable() }).nullable().describe("Over its runs. Null for one run"),
  cactus: Cactus,
});
export type ReportRow = z.infer<typeof ReportRow>;

export const Report = z.object({
  kind: z.string(),
  puzzles: z.number().describe("The distinct, valid puzzles that all the runs share. Nothing else is counted"),
  rows: z.array(ReportRow).describe("The most answered at one attempt first, and then the least PAR-2"),
  virtualBest: z
    .object({ answered: z.number(), par2: Par2, cactus: Cactus })
    .describe("Each puzzle's fastest answer from any run"),
  notes: z.array(z.string()),
  history: z
    .array(CommitHistory)
    .optional()
    .describe("For an experiment over several commits, whose rows are then in the order of the history"),
});
export type Report = z.infer<typeof Report>;

/** A file that claims a larger collection would cost gigabytes to compare. */
const MAX_COLLECTION_SIZE = 50_000_000;

/** Null where a file leaves the field out, as those of earlier releases do. */
function orNull<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return schema.nullable().default(null);
}

/** What comparisons and reports read from a line of `solve --json` or `results --json`. The kind's lengths pass through. */
export const FileResult = z.looseObject({
  ...Result.pick({ file: true, index: true, kind: true, hash: true, solver: true, status: true }).shape,
  position: orNull(z.number()),
  title: orNull(z.string()),
  solverVersion: orNull(z.string()),
  machine: orNull(z.string()),
  repeat: z.number().int().min(1).default(1),
  limit: orNull(Result.shape.limit),
  evidence: orNull(Result.shape.evidence),
  proofChecked: z.boolean().default(false),
  solution: orNull(z.string()),
  optimal: orNull(z.string()),
  explored: orNull(z.number().min(0)),
  cpuMs: orNull(z.number().min(0)),
  backstop: z.boolean().default(false),
  seed: orNull(z.number()),
  options: orNull(Run.shape.options),
  timeLimitMs: orNull(z.number().positive()),
  memoryLimitMb: orNull(z.number()),
  stateLimit: orNull(z.number()),
  threads: Result.shape.threads.default(1),
  collectionSize: orNull(z.int().min(0).max(MAX_COLLECTION_SIZE)),
  runTotal: Result.shape.runTotal.optional(),
});
export type FileResult = z.output<typeof FileResult>;
