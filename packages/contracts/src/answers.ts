// Answers that were made elsewhere: the requests that grade and import them, and what an export adds for programs that learn from it.
import { z } from "zod";
import { PuzzleIdentity } from "./collection.ts";
import { IdInput, text } from "./common.ts";
import { RunExportQuery } from "./result.ts";
import { ResultData } from "./result-fields.ts";
import { Run } from "./run.ts";

/** Run lengths let a few bytes stand for millions of moves, so a server's grader always has a limit. */
const GRADED_MOVES = { usual: 100_000, most: 1_000_000 };

const MaxMoves = z.coerce
  .number()
  .int()
  .min(0)
  .describe("Fail an answer at the move after this many, skipped ones included");

/** How the moves of an answer are read and played. */
const PlayRules = z.object({
  lenient: z.stringbool().default(false).describe("Grade by the rules of learning environments"),
  actions: text(10_000).optional().describe("The moves that numbers stand for, such as 0=u,1=r,2=d,3=l"),
  maxMoves: MaxMoves.optional(),
});

export const GradeQuery = z.object({
  ...PlayRules.shape,
  maxMoves: MaxMoves.max(GRADED_MOVES.most).default(GRADED_MOVES.usual),
  analyze: z.stringbool().default(false).describe("Add `remaining` and `deadAt`, and grade the answer `unsolvable`"),
  by: text(100).optional().describe("The measure of `remaining`. By default it is the kind's first"),
  puzzle: z.stringbool().default(false).describe("Add `puzzle` and `reached`, the text of the last position"),
  kind: text(100).optional().describe("The kind of puzzle, where the content leaves a doubt"),
  notation: text(100).optional().describe("The puzzles' notation, where the content leaves a doubt"),
  encoding: text(40).optional().describe("The body's encoding"),
  symbols: text(200).optional().describe("The puzzles' symbols, such as wall=X,box=*"),
});

/** What a caller may ask of the grader, by any interface. */
export type GradeChoice = Partial<
  Pick<z.output<typeof GradeQuery>, keyof typeof PlayRules.shape | "analyze" | "by">
> & {
  withPuzzle?: boolean | undefined;
};

export const ImportQuery = z.object({
  collectionId: IdInput,
  solver: text(100).trim().min(1, "must name who or what made the answers").describe("Who or what made the answers"),
  solverVersion: text(200).optional(),
  ...PlayRules.shape,
  label: text(200).optional(),
  name: text(500).optional().describe("The file's name, for messages"),
  encoding: text(40).optional().describe("The file's encoding"),
  symbols: text(200).optional().describe("The symbols of a file of puzzles with their solutions, such as wall=X,box=*"),
});

export const ImportedRun = Run.extend({
  skipped: z.number().describe("The rows that became no result, because they cannot be read or name no puzzle"),
  warnings: z.array(z.string()).describe("The faults of the first few of those"),
});
export type ImportedRun = z.infer<typeof ImportedRun>;

/** What the checker says of one answer. It also has a length for each measure, and a kind may add fields of its own. */
export const Grade = z.looseObject({
  line: z.number().optional().describe("Where the answer stands in its file"),
  position: PuzzleIdentity.shape.position.nullable().describe("Null for a row that names no puzzle"),
  file: z.string().nullish(),
  index: z.number().nullish(),
  title: z.string().nullish(),
  hash: z.string().nullish(),
  valid: z.boolean(),
  reason: z.string().nullable().describe("One word for the fault, and null for a valid answer"),
  failedAt: z.number().nullable().describe("The move that fails, from 1"),
  message: z.string().nullable(),
  played: z.string().optional().describe("From a lenient check: the moves that were played"),
  remaining: z
    .number()
    .nullish()
    .describe("With `analyze`: the least length from the position reached, unless that is dead or unknown"),
  deadAt: z.number().nullish().describe("With `analyze`: the move, from 1, after which no solution is left"),
  puzzle: z.string().nullish().describe("On request: the puzzle's text"),
  reached: z.string().nullish().describe("With `puzzle`: the text of the last position"),
  kind: z.string().optional(),
  collectionSize: z.number().optional().describe("The distinct, valid puzzles that the file of answers answers for"),
  options: Run.shape.options.optional().describe("The rule options that it was graded under"),
  cpuMs: z.number().optional().describe("As the row gives it"),
  explored: z.number().optional().describe("As the row gives it"),
  // Only a row that calls its puzzle unsolvable has these. A valid row that says that it gave up has the status alone.
  ...ResultData.pick({ status: true, evidence: true, core: true, solution: true }).partial().shape,
});
export type Grade = z.infer<typeof Grade>;

export const WithPuzzle = z.stringbool().default(false).describe("Add `puzzle`: the puzzle's text as it was uploaded");

export const ResultExportQuery = RunExportQuery.extend({ puzzle: WithPuzzle });
