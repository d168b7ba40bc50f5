// The core of solving, which is all that a kind's package may import, and all that the rest of Solveyard knows of a kind.

export { type AttemptSettings, attempt, type Search, search } from "./core/attempt.ts";
export { Budget, BudgetSpent, type Limit, type Limits, NO_LIMITS } from "./core/budget.ts";
export { detectKind, fittingKinds } from "./core/detect.ts";
export { allowedWork, EffortBudget, suggestionOf, withinBudget } from "./core/effort.ts";
export { type Core, EVIDENCE, type UnsolvableCheck } from "./core/evidence.ts";
export type * from "./core/export-format.ts";
export { judge, replayed } from "./core/judge.ts";
export type * from "./core/kind.ts";
export { type OptionSpec, type Options, resolveOptions } from "./core/options.ts";
export { type AttemptResult, outcome } from "./core/outcome.ts";
export { type ProofCheck, type ProofSink, type ProofStore, proofInMemory } from "./core/proof.ts";
export { Random } from "./core/random.ts";
export * from "./core/ranking.ts";
export * from "./core/reading.ts";
export * from "./core/registry.ts";
export type * from "./core/solver.ts";
export * from "./core/symmetry.ts";
export * from "./core/text.ts";
export { lengthIn } from "./core/values.ts";
export * from "./core/words.ts";
export * from "./core/xml.ts";
export { BucketQueue } from "./search/bucket-queue.ts";
export { ABSENT, StateTable } from "./search/state-table.ts";
export { type FurtherThreads, onThreads } from "./threads/first-thread.ts";
export { joinSearch } from "./threads/further-thread.ts";
export type { ThreadSettings } from "./threads/letter.ts";
export { type SharedMemory, sharedMemoryFor } from "./threads/mailboxes.ts";
