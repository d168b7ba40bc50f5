// Saving a store in one file, and filling a store from that file.
export { openBackup } from "./format.ts";
export { checkReadable, restoreBackup } from "./restore.ts";
export type { Saved } from "./tables.ts";
export { writeBackup } from "./write.ts";
