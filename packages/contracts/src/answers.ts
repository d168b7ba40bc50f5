// Answers that were made elsewhere: the request that imports them, and what an export adds for programs that learn from it.
import { z } from "zod";
import { IdInput, text } from "./common.ts";
import { RunExportQuery } from "./result.ts";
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

export const WithPuzzle = z.stringbool().default(false).describe("Add `puzzle`: the puzzle's text as it was uploaded");

export const ResultExportQuery = RunExportQuery.extend({ puzzle: WithPuzzle });
