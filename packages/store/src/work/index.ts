export * from "./commit.ts";
export * from "./leases.ts";
export * from "./repair.ts";
export * from "./workers.ts";
