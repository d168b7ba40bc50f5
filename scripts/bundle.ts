// Bundles the programs whose source lies under the current folder into dist/: a workspace's own, or at the root all of
// them. Most third-party packages stay outside the bundles, so the root manifest, which users install, must list them.
import { hash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { build, type RenderedChunk } from "rolldown";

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

/** Every program needs these as it starts, and Node loads one file in a fraction of the time that it takes over their many. */
const INLINED = ["zod", "commander", "sax", "magic-bytes.js"];

function isThirdParty(id: string): boolean {
  if (id.startsWith(".") || isAbsolute(id) || id.startsWith("@solveyard/") || id.startsWith("\0")) return false;
  if (isBuiltin(id) || installed.some((name) => id === name || id.startsWith(`${name}/`))) return true;
  throw new Error(`${id} is imported, so it must be among the dependencies of the root package.json too`);
}

/** The licences that have to go with a file's copies of the inlined packages. */
function licencesFor({ moduleIds }: RenderedChunk): string {
  const folders = INLINED.map((name) => join(ROOT, "node_modules", name) + sep);
  const used = folders.filter((folder) => moduleIds.some((id) => id.startsWith(folder)));
  const files = used.flatMap((folder) =>
    readdirSync(folder).flatMap((file) => (/^licen[cs]e/i.test(file) ? folder + file : [])),
  );
  return files.map((file) => `/*! ${relative(ROOT, file)}\n\n${readFileSync(file, "utf8")}*/\n`).join("");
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
  const isPortable = name === "library-portable";
  await build({
    cwd: ROOT,
    input: { [name]: path },
    platform: isPortable ? "browser" : "node",
    external: (id) => (isPortable || !INLINED.includes(id)) && isThirdParty(id),
    transform: { define: { BUILT_SOLVER_VERSIONS: JSON.stringify(versions) } },
    output: { dir: DIST, chunkFileNames: `${name}.[name].js`, postFooter: licencesFor },
  });
  if (name === "solveyard") chmodSync(join(DIST, "solveyard.js"), 0o755);
}
