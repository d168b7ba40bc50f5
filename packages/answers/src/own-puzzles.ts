// Grades rows that bring their own puzzles, as a training loop sends them. Each may be of another kind.
import { rulesOf } from "@solveyard/contracts";
import { type ItemHints, ItemReader } from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import { type GradedRow, Grader, gradedInPieces, unfound } from "./grade.ts";
import type { AnswerRow } from "./row.ts";
import { type AskedRules, rulesFor } from "./rules.ts";

/** The rows are a table of puzzles too, so a puzzle's position is its row's number. */
export async function* gradeOwnPuzzles(
  batches: AsyncIterable<AnswerRow[]>,
  hints: ItemHints,
  asked: AskedRules,
): AsyncIterable<GradedRow[]> {
  const reader = new ItemReader(hints);
  const graders = new Map<Kind, { grader: Grader; context: GradedRow["context"] }>();
  let position = 0;
  function grade(row: AnswerRow): GradedRow {
    position++;
    const item = "fault" in row ? row.fault : reader.read(row.cells ?? {}, row.source, position);
    if (typeof item === "string") return unfound(row, item, asked);
    const { kind, entry } = item;
    let known = graders.get(kind);
    if (!known) {
      const rules = rulesFor(kind, asked);
      known = { grader: new Grader(kind, rules), context: { kind: kind.name, options: rulesOf(kind, rules.options) } };
      graders.set(kind, known);
    }
    return Object.assign(known.grader.grade(row, entry), { context: known.context });
  }
  for await (const batch of batches) yield* gradedInPieces(batch, grade);
}
