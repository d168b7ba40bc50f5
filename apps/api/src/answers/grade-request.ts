// The computing of `POST /grades`, on its thread: it grades rows that bring their puzzles, and writes the grades to a file.
import { appendFileSync } from "node:fs";
import { gradeOf, gradeOwnPuzzles, inBatches, readAnswers, WorkAllowance } from "@solveyard/answers";
import { describeLimit, MEGABYTE, Refusal } from "@solveyard/contracts";
import type { Registry } from "@solveyard/solver";
import { type GradeOrder, readOptionsOf } from "./protocol.ts";

/** A full check of an `unsolvable` can take seconds. */
const FULL_CHECKS = 3;

export async function gradeRequest(registry: Registry, { files, rules, output }: GradeOrder): Promise<void> {
  const reading = { ...readOptionsOf(registry, files), withText: rules.withPuzzle };
  const bounded = { ...rules, fullChecks: FULL_CHECKS, allowance: new WorkAllowance() };
  const rows = inBatches(readAnswers(files.sources, null, reading));
  let length = 0;
  for await (const batch of gradeOwnPuzzles(rows, reading, bounded)) {
    const lines = batch.map((graded) => `${JSON.stringify(gradeOf(graded, registry.measures))}\n`).join("");
    length += lines.length;
    if (length > files.limits.uploadMb * MEGABYTE)
      throw new Refusal("too-large", `the grades are larger than ${describeLimit(files.limits, "uploadMb", "MB")}`);
    appendFileSync(output, lines);
  }
}
