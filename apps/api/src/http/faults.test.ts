// Every way in which a request can fail its schema has plain words.
import { IdInput, Ordinal, text } from "@solveyard/contracts";
import { expect, test } from "vitest";
import { z } from "zod";
import { validated } from "./faults.ts";

test.each([
  [text(5).min(1), "", "x must not be empty"],
  [text(5), "abcdef", "x must have at most 5 characters"],
  [text(5), 7, "x must be text"],
  [text(5), ["a", "b"], "x must be text, and not a list"],
  [text(5), undefined, "x is missing"],
  [text(5), "\0", "x must not hold NUL or half a surrogate pair"],
  [Ordinal, "first", "x must be a whole number"],
  [Ordinal, "1.5", "x must be a whole number"],
  [Ordinal, "0", "x must be at least 1"],
  [Ordinal, "3000000000", "x must be at most 2,147,483,647"],
  [z.number().positive(), 0, "x must be more than 0"],
  [z.number(), null, "x must be a number"],
  [z.array(z.number()).max(1), [1, 2], "x must have at most 1 item"],
  [z.array(z.number()), [1, "two"], "x.1 must be a number"],
  [z.enum(["low", "high"]), "urgent", "x must be one of low, high"],
  [z.stringbool(), "perhaps", "x must be true or false"],
  [z.strictObject({}), { a: 1, b: 2 }, 'x has no field "a" or "b"'],
  [z.record(text(2), z.number()), { abc: 1 }, "x.abc is a name that must have at most 2 characters"],
  [z.union([z.string(), z.boolean()]), null, "x must be text, or true or false"],
  [z.string().regex(/^a$/), "b", "x is not in a form that is allowed"],
  [IdInput, null, "x must be an id"],
])("fault %# has plain words", (schema, x, message) => {
  expect(() => validated(z.object({ x: schema }), { x }, "the body")).toThrow(new RegExp(`^${message}$`));
});

test("a fault of the whole is said of the whole", () => {
  expect(() => validated(z.object({}), [], "the body")).toThrow("the body must be an object, and not a list");
});
