import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** The build puts every chunk of the command straight into dist/, so paths can start from this one's own. */
function beside(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Where the installed package keeps what the command needs at run time. */
export const INSTALLATION = {
  solverProcess: beside("solver-process.js"),
  studyProcess: beside("study-process.js"),
  apiThread: beside("api-thread.js"),
  embeddedThread: beside("embedded-thread.js"),
  dashboard: beside("web"),
  migrations: beside("../prisma/migrations"),
  examples: beside("../examples"),
  version: JSON.parse(readFileSync(beside("../package.json"), "utf8")).version as string,
};
