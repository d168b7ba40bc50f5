// What the engine asks of the TypeScript that runs it, in src/cdcl/core.ts. Any of these calls may throw, which ends the search.

/** The budget's methods of the same names. */
export declare function work(units: i32): void;
export declare function explore(): void;
export declare function hold(bytes: f64): void;
/** Always throws. */
export declare function outOfMemory(): void;

/** Each takes the address of a clause's packed literals, and their number. */
export declare function proveClause(literals: usize, size: i32): void;
export declare function forgetClause(literals: usize, size: i32): void;

/** The methods `share` and `receive` of an `Exchange`. */
export declare function shareClause(literals: usize, size: i32, glue: i32): void;
export declare function receiveClause(parcel: usize): bool;

/** The steps of a `TreeProof`. */
export declare function enterBranch(literal: i32): void;
export declare function refuteBranch(): void;
