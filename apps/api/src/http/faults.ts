// Says in plain words why a request does not fit its schema. A message that a schema gives itself is used as it is.

import { Refusal } from "@solveyard/contracts";
import { plural } from "@solveyard/solver";
import type { z } from "zod";

type Issue = z.core.$ZodRawIssue;

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

function bound(origin: string, limit: number | bigint, comparison: string): string {
  if (origin === "string") return `must have ${comparison} ${plural(limit, "character")}`;
  if (origin === "array") return `must have ${comparison} ${plural(limit, "item")}`;
  return `must be ${comparison} ${limit.toLocaleString("en", { maximumFractionDigits: 10 })}`;
}

function wrongType({ expected, input, inst }: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidType>): string {
  const isWhole = expected === "number" && (inst as z.ZodNumber | undefined)?.format?.includes("int");
  const wanted = TYPE_NAMES[isWhole ? "int" : expected] ?? "of another type";
  return `must be ${wanted}${Array.isArray(input) ? ", and not a list" : ""}`;
}

function eitherType(branches: z.core.$ZodIssue[][]): string {
  const wanted = branches.map(
    ([first]) => first?.code === "invalid_type" && !first.path.length && TYPE_NAMES[first.expected],
  );
  return wanted.length > 0 && wanted.every(Boolean)
    ? `must be ${wanted.join(", or ")}`
    : "has none of the forms that are allowed";
}

function inPlainWords(issue: Issue): string {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return wrongType(issue);
    case "too_small":
      if (issue.minimum === 1 && ["string", "array"].includes(issue.origin)) return "must not be empty";
      return bound(issue.origin, issue.minimum, issue.inclusive === false ? "more than" : "at least");
    case "too_big":
      return bound(issue.origin, issue.maximum, issue.inclusive === false ? "less than" : "at most");
    case "invalid_value":
      return issue.expected === "stringbool" ? "must be true or false" : `must be one of ${issue.values.join(", ")}`;
    case "not_multiple_of":
      return `must be a multiple of ${issue.divisor}`;
    case "unrecognized_keys":
      return `has no field ${issue.keys.map((key) => JSON.stringify(key)).join(" or ")}`;
    case "invalid_key":
      return `is a name that ${issue.issues[0].message}`;
    case "invalid_union":
      return eitherType(issue.errors);
    default:
      return "is not in a form that is allowed";
  }
}

/** `where` names the value as a whole, such as "the body". */
export function validated<T>(schema: z.ZodType<T> | undefined, value: unknown, where: string): T | undefined {
  const parsed = schema?.safeParse(value, { error: inPlainWords });
  if (!parsed || parsed.success) return parsed?.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".") || where} ${message}`);
  throw new Refusal("invalid", faults.join("; "));
}
