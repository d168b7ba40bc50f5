// Writes the library's types to dist/types. Users do not have the private workspaces, so each import of one becomes a path.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PACKAGES = join(ROOT, "packages");
const TYPES = join(ROOT, "dist/types");

rmSync(TYPES, { recursive: true, force: true });
const tsc = join(dirname(fileURLToPath(import.meta.resolve("typescript/package.json"))), "bin/tsc");
execFileSync(process.execPath, [tsc, "-p", join(PACKAGES, "library/tsconfig.build.json")], { stdio: "inherit" });

for (const file of readdirSync(TYPES, { recursive: true, encoding: "utf8" })) {
  if (!file.endsWith(".d.ts")) continue;
  const text = readFileSync(join(TYPES, file), "utf8").replace(/"(@solveyard\/[^"]+)"/g, (_, name) => {
    const path = relative(dirname(join(PACKAGES, file)), fileURLToPath(import.meta.resolve(name)));
    return `"./${path.replaceAll(sep, "/")}"`;
  });
  writeFileSync(join(TYPES, file), text);
}
