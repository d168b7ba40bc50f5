// Installs and builds whatever is out of date. This is plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";

const [major, minor] = process.versions.node.split(".").map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major >= 24)) {
  console.error(
    `Solveyard needs Node 20 from 20.19, 22 from 22.12, or 24 or newer, and this is ${process.versions.node}.`,
  );
  process.exit(2);
}

function run(command, args, options = {}) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1" };
  // Standard output is left to the command that follows the build.
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], env, ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

if (
  process.argv.includes("--install") &&
  changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")
) {
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
    shell: process.platform === "win32",
  });
}

const turbo = createRequire(import.meta.url).resolve("turbo/bin/turbo");
run(process.execPath, [turbo, "run", "build", "--output-logs=errors-only"]);
