// Settings of Knip, which finds files, exports and dependencies that nothing uses.
import { readdirSync, readFileSync } from "node:fs";
import type { KnipConfig } from "knip";

function dependenciesOf(workspace: string): string[] {
  return Object.keys(JSON.parse(readFileSync(`${workspace}/package.json`, "utf8")).dependencies ?? {});
}

/** The root manifest lists what the bundles import, and not only what the root's own code does. */
const BUNDLED = ["apps", "packages"]
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((workspace) => workspace !== "apps/web" && workspace !== "packages/kinds")
  .flatMap(dependenciesOf);

const PROGRAMS = ["src/**/{main,thread-main,process-main}.ts", "src/**/testing/*.mjs", "src/**/testing/host.ts"];

export default {
  workspaces: {
    ".": {
      entry: [
        "bench/suites/*.ts",
        "scripts/*.{ts,mjs}",
        "test/**/*.test.ts",
        "test/kinds/lamps.mjs",
        "examples/kinds/*.mjs",
        "examples/solvers/*.mjs",
      ],
      ignoreDependencies: [...BUNDLED, /^@solveyard\//],
    },
    "{apps,packages}/*": { entry: PROGRAMS, includeEntryExports: true },
    // The font is imported by a style sheet, which Knip does not read.
    "apps/web": { ignoreDependencies: ["@fontsource-variable/inter"] },
    // The library's exports are for users.
    "packages/library": { entry: ["src/index.ts"] },
    // The AssemblyScript is compiled, and not imported.
    "packages/kinds/*": { entry: ["assembly/*.ts"] },
  },
  // The client's generator reads the whole folder of schema files, and the tests start programs from Debian.
  ignore: ["prisma/*.prisma"],
  ignoreBinaries: ["minisat", "openssl", "redis-server", "script"],
  ignoreExportsUsedInFile: true,
} satisfies KnipConfig;
