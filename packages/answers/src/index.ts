// Answers that were made elsewhere: reading files of them, and grading them against a collection's puzzles.
export { PuzzleFinder, type PuzzleList } from "./find.ts";
export { checkAnswer, type GradedRow, gradeAnswers } from "./grade.ts";
export { readAnswers, storedAnswers } from "./read.ts";
export { describeRow, resultOfGrade } from "./result.ts";
export type { AnswerRow } from "./row.ts";
export { gradeCollection, gradeOf, gradeProof, optionsOf, withCheck } from "./verify.ts";
