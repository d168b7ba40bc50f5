// Answers that were made elsewhere: the request that imports them, and what an export adds for programs that learn from it.
import { z } from "zod";
import { PuzzleIdentity } from "./collection.ts";
import { IdInput, text } from "./common.ts";
import { RunExportQuery } from "./result.ts";
import { ResultData } from "./result-fields.ts";
import { Run } from "./run.ts";

export const ImportQuery = z.object({
  collectionId: IdInput,
  solver: text(100).trim().min(1, "must name who or what made the answers").describe("Who or what made the answers"),
  solverVersion: text(200).optional(),
  lenient: z.stringbool().default(false).describe("Grade by the rules of learning environments"),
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
