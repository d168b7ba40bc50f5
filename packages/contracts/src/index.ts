export * from "./collection.ts";
export * from "./common.ts";
export * from "./discovery.ts";
export * from "./job.ts";
export * from "./limits.ts";
export * from "./result.ts";
export * from "./run.ts";
