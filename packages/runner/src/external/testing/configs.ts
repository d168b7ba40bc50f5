import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const DECLARED = {
  name: "mine",
  kind: "sat",
  version: "1",
  command: ["sh", "-c", "true"],
  answer: { format: "dimacs" },
};

/** A folder that is removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "external-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function writeConfig(content: string | object[], folder = scratchFolder()): string {
  const path = join(folder, "solvers.json");
  const solvers = typeof content === "string" ? null : content.map((fields) => ({ ...DECLARED, ...fields }));
  writeFileSync(path, solvers === null ? (content as string) : JSON.stringify({ solvers }));
  return path;
}
