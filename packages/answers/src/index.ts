// Answers that were made elsewhere: reading files of them, and grading them against a collection's puzzles or their own.
export { WorkAllowance } from "./allowance.ts";
export { PuzzleFinder, type PuzzleList } from "./find.ts";
export { type GradedRow, gradeAnswers, withPuzzles } from "./grade.ts";
export { gradeOwnPuzzles } from "./own-puzzles.ts";
export { inBatches, readAnswers, storedAnswers } from "./read.ts";
export { describeRow, resultOfGrade } from "./result.ts";
export type { AnswerRow } from "./row.ts";
export { type AskedRules, optionsOf, rulesFor } from "./rules.ts";
export { gradeCollection, gradeOf, gradeOne, gradeProof, withCheck } from "./verify.ts";
