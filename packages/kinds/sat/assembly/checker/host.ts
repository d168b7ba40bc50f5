// What the checker asks of src/drat/check.ts, which runs it. Both calls may throw, which ends the check.

export declare function work(units: i32): void;
/** Always throws. */
export declare function outOfMemory(): void;
