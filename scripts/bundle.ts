// Bundles the workspaces into dist/. Third-party packages stay outside, as the root manifest's dependencies.
import { hash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { KINDS } from "@solveyard/solver";
import { build } from "rolldown";

const VERSION_DIGITS = 12;

/** Each is bundled alone, so that a solver process or a thread loads nothing but its own code. */
const ENTRIES = {
  solveyard: "apps/cli/src/main.ts",
  "solver-process": "packages/runner/src/process-main.ts",
  "ingest-thread": "apps/api/src/ingest/thread-main.ts",
  "embedded-thread": "packages/store/src/embedded/thread-main.ts",
  library: "packages/solver/src/index.ts",
};

function isThirdParty(id: string): boolean {
  return !id.startsWith(".") && !isAbsolute(id) && !id.startsWith("@solveyard/") && !id.startsWith("\0");
}

/** A digest of all the code that a kind runs, minified so that comments and local names do not count. */
async function versionOf(kind: string): Promise<[string, string]> {
  const { output } = await build({
    input: [`packages/solver/src/${kind}/index.ts`, "packages/solver/src/core/attempt.ts"],
    external: isThirdParty,
    write: false,
    output: { minify: true },
  });
  const code = output.map((chunk) => (chunk.type === "chunk" ? chunk.code : "")).join("\n");
  return [kind, hash("sha256", code).slice(0, VERSION_DIGITS)];
}

const versions = Object.fromEntries(await Promise.all(KINDS.map((kind) => versionOf(kind.name))));

for (const file of existsSync("dist") ? readdirSync("dist") : []) if (file.endsWith(".js")) rmSync(`dist/${file}`);

for (const [name, path] of Object.entries(ENTRIES)) {
  await build({
    input: { [name]: path },
    platform: "node",
    external: isThirdParty,
    transform: { define: { BUILT_SOLVER_VERSIONS: JSON.stringify(versions) } },
    output: { dir: "dist", chunkFileNames: `${name}.[name].js` },
  });
}
chmodSync("dist/solveyard.js", 0o755);
