// The one definition of what a result holds. Its schema, its blank value, the store's statements and the exports all
// derive from this table. A new field needs a line here and a column in a migration.
import { EVIDENCE, extended } from "@solveyard/solver";
import { z } from "zod";
import { Measure } from "./kinds.ts";
import { STATUSES } from "./status.ts";

export const Status = z.enum(STATUSES);
export type Status = z.infer<typeof Status>;

/** `microseconds` is a bigint column behind a field that counts milliseconds. */
export type ColumnType = "text" | "int" | "bigint" | "boolean" | "json" | "microseconds";

interface Field<Schema extends z.ZodType> {
  schema: Schema;
  /** The value for a puzzle that was never searched. */
  blank: z.output<Schema>;
  column: string;
  type: ColumnType;
}

function field<Schema extends z.ZodType>(
  column: string,
  type: ColumnType,
  schema: Schema,
  blank: z.output<Schema>,
): Field<Schema> {
  return { schema, blank, column, type };
}

function nullable<Schema extends z.ZodType>(
  column: string,
  type: ColumnType,
  schema: Schema,
): Field<z.ZodNullable<Schema>> {
  return field(column, type, schema.nullable(), null);
}

function flag(column: string, description: string): Field<z.ZodBoolean> {
  return field(column, "boolean", z.boolean().describe(description), false);
}

const Core = z.array(z.tuple([z.number(), z.number()]));

/** Besides these, a result has a length for each measure. They share the column `lengths`. */
export const RESULT_FIELDS = {
  status: field("status", "text", Status, "cancelled"),
  limit: nullable("limit_hit", "text", z.enum(["time", "memory", "states"])),
  message: nullable("message", "text", z.string()),
  solution: nullable("solution", "text", z.string()),
  optimal: nullable("optimal", "text", Measure),
  explored: nullable("explored", "bigint", z.number()),
  wallMs: field("wall_us", "microseconds", z.number(), 0),
  cpuMs: field("cpu_us", "microseconds", z.number(), 0),
  peakBytes: nullable("peak_bytes", "bigint", z.number()),
  stats: field("stats", "json", z.record(z.string(), z.unknown()), {}),
  solverVersion: nullable("solver_version", "text", z.string().describe("The version that really ran, if one did")),
  machine: nullable("machine", "text", z.string().describe("Processor, system and Node version")),
  seed: nullable("seed", "bigint", z.number().describe("The run's seed, or the one that won a race")),
  backstop: flag("backstop", "The wall clock ended the search before its CPU time was used, so it is not measured"),
  proofChecked: flag("proof_checked", "The `unsolvable` came with a proof, which the checker accepted"),
  hasLog: flag("has_log", "What the solver printed is kept"),
  reason: nullable("reason", "text", z.string().describe("Why the checker rejected the answer")),
  failedAt: nullable("failed_at", "int", z.number().describe("The move, from 1, at which a rejected answer fails")),
  evidence: nullable("evidence", "text", z.enum(EVIDENCE).describe("What the answer rests on. Null with no answer")),
  core: nullable("core", "json", Core.describe("The squares of the pieces that cannot be solved even alone")),
  /** Users see it among the puzzle's `warnings`. */
  warning: nullable("warning", "text", z.string()),
};

type Fields = typeof RESULT_FIELDS;
type Shape = { [Name in keyof Fields]: Fields[Name]["schema"] };

/** What became of one puzzle, apart from which puzzle and which run it was. */
export const ResultData = z.object(
  Object.fromEntries(Object.entries(RESULT_FIELDS).map(([name, { schema }]) => [name, schema])) as Shape,
);
export type ResultData = z.infer<typeof ResultData>;

/** The schema with a field for each measure. They stand before the run's `options`, or else at the end. */
export function withLengths<Schema extends z.ZodObject>(schema: Schema, measures: readonly Measure[]): Schema {
  const fields = Object.entries(schema.shape);
  const at = "options" in schema.shape ? Object.keys(schema.shape).indexOf("options") : fields.length;
  fields.splice(at, 0, ...measures.map((measure): [string, z.ZodType] => [measure, z.int().nullable()]));
  return z.object(Object.fromEntries(fields)) as Schema;
}

const BLANK = Object.fromEntries(Object.entries(RESULT_FIELDS).map(([name, { blank }]) => [name, blank])) as ResultData;

/** The given fields, and blanks for the others. */
export function resultData(fields: Pick<ResultData, "status"> & Partial<ResultData>): ResultData {
  return extended(BLANK, fields);
}
