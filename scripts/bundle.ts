// Bundles the programs whose source lies under the current folder into dist/: a workspace's own, or at the root all of
// them. Third-party packages stay outside the bundles, so the root manifest, which users install, must list them.
import { hash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { isAbsolute, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { build } from "rolldown";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");
const VERSION_DIGITS = 12;

/** Each is bundled alone, so that a solver process or a thread loads nothing but its own code. */
const PROGRAMS = {
  solveyard: "apps/cli/src/main.ts",
  "solver-process": "packages/runner/src/process-main.ts",
  "solver-thread": "packages/runner/src/thread-main.ts",
  "study-process": "packages/runner/src/study/process-main.ts",
  "api-thread": "apps/api/src/threads/thread-main.ts",
  "embedded-thread": "packages/store/src/embedded/thread-main.ts",
  library: "packages/library/src/index.ts",
  "library-portable": "packages/library/src/portable.ts",
};

const installed = Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies);

function isThirdParty(id: string): boolean {
  if (id.startsWith(".") || isAbsolute(id) || id.startsWith("@solveyard/") || id.startsWith("\0")) return false;
  if (isBuiltin(id) || installed.some((name) => id === name || id.startsWith(`${name}/`))) return true;
  throw new Error(`${id} is imported, so it must be among the dependencies of the root package.json too`);
}

/** A digest of all the code that a kind runs, minified so that comments and local names do not count. */
async function versionOf(kind: string): Promise<[string, string]> {
  const { output } = await build({
    cwd: ROOT,
    input: [`packages/kinds/${kind}/src/index.ts`, "packages/solver/src/core/attempt.ts"],
    external: isThirdParty,
    write: false,
    output: { minify: true },
  });
  const code = output.map((chunk) => (chunk.type === "chunk" ? chunk.code : "")).join("\n");
  return [kind, hash("sha256", code).slice(0, VERSION_DIGITS)];
}

const versions = Object.fromEntries(await Promise.all(BUILT_IN.kinds.map((kind) => versionOf(kind.name))));

for (const [name, path] of Object.entries(PROGRAMS)) {
  if (!join(ROOT, path).startsWith(process.cwd() + sep)) continue;
  for (const file of existsSync(DIST) ? readdirSync(DIST) : [])
    if (file.startsWith(`${name}.`)) rmSync(join(DIST, file));
  await build({
    cwd: ROOT,
    input: { [name]: path },
    platform: name === "library-portable" ? "browser" : "node",
    external: isThirdParty,
    transform: { define: { BUILT_SOLVER_VERSIONS: JSON.stringify(versions) } },
    output: { dir: DIST, chunkFileNames: `${name}.[name].js` },
  });
  if (name === "solveyard") chmodSync(join(DIST, "solveyard.js"), 0o755);
}
