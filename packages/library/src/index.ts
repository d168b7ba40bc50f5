// The library: what the package `solveyard` exports.

export { findKind } from "@solveyard/built-in-kinds";
export { attempt, textSource } from "@solveyard/solver";
