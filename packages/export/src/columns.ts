// What each column of a table of results holds, for the formats whose cells are not JSON.
import { RESULT_FIELDS } from "@solveyard/contracts";
import { z } from "zod";

/** A `json` cell holds a list or an object, which CSV and Parquet have as JSON text. */
export type CellType = "text" | "count" | "amount" | "boolean" | "json";

const COUNTS = new Set<string>([
  ..."index position repeat stateLimit runTotal".split(" "),
  ...Object.entries(RESULT_FIELDS).flatMap(([name, { type }]) => (type === "int" || type === "bigint" ? name : [])),
]);

function cellType(name: string, field: z.ZodType): CellType {
  const schema = z.toJSONSchema(field, { unrepresentable: "any" });
  const [type] = [(schema.anyOf?.[0] ?? schema).type].flat();
  if (type === "number" || type === "integer") return type === "integer" || COUNTS.has(name) ? "count" : "amount";
  return type === "string" ? "text" : type === "boolean" ? "boolean" : "json";
}

/** The type of each field in the `shape` of a schema. */
export function cellTypes(shape: object): Map<string, CellType> {
  return new Map(Object.entries(shape).map(([name, field]) => [name, cellType(name, field)]));
}
