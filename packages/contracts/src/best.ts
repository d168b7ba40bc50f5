// Best known results, and the queries for them.
import { z } from "zod";
import { Id, PageQuery } from "./common.ts";
import { Measure } from "./kinds.ts";
import { ExportQuery, Result } from "./result.ts";
import { Status } from "./result-fields.ts";

export const BestResult = Result.extend({
  runId: Id.nullable().describe("Null, with the status `cancelled` and no solver, if no run has a result for it"),
  proven: z.boolean().describe("False for an external solver's `unsolvable`, and wherever there is no answer"),
});
export type BestResult = z.infer<typeof BestResult>;

export const BestChoice = z.object({
  by: Measure.optional().describe("The length to minimise first. By default pushes, then moves, then steps"),
  circular: z.stringbool().default(false).describe("Pass over the empty solution of a puzzle that starts solved"),
  status: Status.optional(),
});
export type BestChoice = z.output<typeof BestChoice>;

export const BestQuery = PageQuery.extend(BestChoice.shape);
export type BestQuery = z.output<typeof BestQuery>;

export const BestExportQuery = ExportQuery.extend(BestChoice.shape);
