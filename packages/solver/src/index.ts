// The library: what the package exports, and what the other workspaces may import.

export { type AttemptSettings, attempt, DEFAULT_SEED, type Search, search } from "./core/attempt.ts";
export type { Limit, Limits } from "./core/budget.ts";
export { detectKind, fittingKinds } from "./core/detect.ts";
export { type Core, EVIDENCE, type Evidence, type UnsolvableCheck } from "./core/evidence.ts";
export type * from "./core/export-format.ts";
export { judge, replayed } from "./core/judge.ts";
export type * from "./core/kind.ts";
export { type OptionSpec, type Options, type OptionValue, resolveOptions } from "./core/options.ts";
export { type AttemptResult, outcome } from "./core/outcome.ts";
export { type ProofCheck, type ProofSink, type ProofStore, proofInMemory } from "./core/proof.ts";
export { Random } from "./core/random.ts";
export type * from "./core/reading.ts";
export { Fit } from "./core/reading.ts";
export type * from "./core/solver.ts";
export { linesOf, openingOf, plainText, type TextSource, textSource } from "./core/text.ts";
export { findKind, KINDS, MEASURES } from "./registry.ts";
export type * from "./released-names.ts";
