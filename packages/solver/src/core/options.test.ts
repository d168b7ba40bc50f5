import { expect, test } from "vitest";
import { resolveOptions } from "./options.ts";

const SPECS = [
  { name: "circular", description: "", type: "boolean", default: false },
  { name: "size", description: "", type: "integer", default: 5, min: 0, max: 9 },
  { name: "engine", description: "", type: "choice", default: "cdcl", choices: ["cdcl", "dpll"] },
];

test("text from a command line gets its type, and the rest their defaults", () => {
  const options = { circular: true, size: 7, engine: "cdcl" };
  expect(resolveOptions(SPECS, { circular: "TRUE", size: " 7" })).toEqual({ options });
});

test.each([
  [{ colour: "red" }, `unknown option "colour" (this solver's options: circular, size, engine)`],
  [{ constructor: "x" }, `unknown option "constructor"`],
  [{ circular: "yes" }, "must be true or false"],
  [{ size: 1.5 }, "must be a whole number from 0 to 9"],
  [{ size: "" }, "must be a whole number from 0 to 9"],
  [{ size: 10 }, "must be a whole number from 0 to 9"],
  [{ engine: "fast" }, "must be one of cdcl, dpll"],
])("%j is refused", (given, message) => {
  expect(resolveOptions(SPECS, given)).toEqual({ message: expect.stringContaining(message) });
});
