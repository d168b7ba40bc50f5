export { type AttemptSettings, attempt, DEFAULT_SEED, judge, type Outcome, outcome } from "./core/attempt.ts";
export type { Limit, Limits } from "./core/budget.ts";
export { detectKind } from "./core/detect.ts";
export type * from "./core/kind.ts";
export { type OptionSpec, type Options, type OptionValue, resolveOptions } from "./core/options.ts";
export { Random } from "./core/random.ts";
export { type ByteSource, decodeText, type TextSource, textSource } from "./core/text.ts";
export { findKind, KINDS } from "./registry.ts";
