import { FileResult } from "@solveyard/contracts";
import { expect, it } from "vitest";
import { FileRunBuilder } from "./result-file.ts";

const BLANK = { file: "", index: 1, kind: "sokoban", solver: "mine", status: "solved" };

it.each([
  ["has all that it names", [2, 2], false],
  ["has less than it names", [3, 3], true],
  ["learns its total late", [null, 2], false],
  ["ends before it learns its total", [null, null], true],
  ["is from a release that named none", [undefined, undefined], false],
])("tells whether a file was cut when it %s", (_, totals, incomplete) => {
  const results = totals.map((runTotal, at) => FileResult.parse({ ...BLANK, hash: String(at), runTotal }));
  const builder = new FileRunBuilder({}, results[0]);
  for (const result of results) builder.add(result);
  expect(builder.finish("file").run.incomplete).toBe(incomplete);
});
