import { dirname, resolve } from "node:path";
import { Refusal } from "@solveyard/contracts";
import { readText } from "@solveyard/intake/decode";
import type { Registry } from "@solveyard/solver";
import { z } from "zod";
import { configuration, type Declaration, type ExternalSolver, hasPlaceholder } from "./declaration.ts";
import { currentVersion } from "./version.ts";

/** The program runs in a folder of its own, so paths that the file gives from its own folder are made absolute. */
export function resolveCommand(command: string[], folder: string): string[] {
  const isRelative = (word: string, at: number): boolean => (at === 0 ? word.includes("/") : /^\.\.?\//.test(word));
  return command.map((word, at) => (isRelative(word, at) ? resolve(folder, word) : word));
}

/** Git reads an address with no colon as a path. */
function resolveSource(source: NonNullable<Declaration["source"]>, folder: string): typeof source {
  return source.git.includes(":") ? source : { ...source, git: resolve(folder, source.git) };
}

function faultOf(registry: Registry, solver: Declaration, earlier: Declaration[]): string | null {
  const { name, kind } = solver;
  const builtIn = registry.find(kind)?.solvers;
  if (!builtIn) return `unknown kind "${kind}" (known: ${registry.kinds.map((known) => known.name).join(", ")})`;
  if (builtIn.some((other) => other.name === name)) return `"${name}" is the name of a built-in ${kind} solver`;
  if (hasPlaceholder(solver, "proof") && !registry.find(kind)?.checkProof) return `there are no proofs for ${kind}`;
  const repeated = earlier.some((other) => other.name === name && other.kind === kind);
  return repeated ? `the ${kind} solver "${name}" is declared twice` : null;
}

function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message);
    const line = position ? `line ${text.slice(0, Number(position[1])).split("\n").length}: ` : "";
    throw new Error(`${line}not JSON: ${message}`);
  }
}

function readDeclarations(registry: Registry, path: string): Declaration[] {
  const parsed = configuration.safeParse(readJson(path));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path) || "the file"}: ${issue.message}`,
    );
    throw new Error(faults.join("; "));
  }
  const { solvers } = parsed.data;
  for (const [at, solver] of solvers.entries()) {
    const fault = faultOf(registry, solver, solvers.slice(0, at));
    if (fault !== null) throw new Error(`solvers[${at}]: ${fault}`);
  }
  return solvers;
}

/** Reads a solver configuration. Throws an error that names the file, the field and the fault. */
export function loadExternalSolvers(registry: Registry, path: string): ExternalSolver[] {
  try {
    return readDeclarations(registry, path).map((declared) => {
      const { command, version, source } = declared;
      const solver: ExternalSolver = { ...declared, written: { command, version } };
      // The paths of a program from a repository lie in a checkout, which does not exist yet.
      if (source) solver.source = resolveSource(source, dirname(path));
      else solver.command = resolveCommand(command, dirname(path));
      return { ...solver, version: currentVersion(solver) };
    });
  } catch (error) {
    throw new Refusal("invalid", `cannot use the solver configuration ${path}: ${(error as Error).message}`);
  }
}
