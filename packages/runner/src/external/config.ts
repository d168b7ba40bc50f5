import { createHash } from "node:crypto";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, resolve } from "node:path";
import { findKind, KINDS, textSource } from "@solveyard/solver";
import { z } from "zod";
import { configuration, type Declaration } from "./declaration.ts";

/** A user's program, as plain JSON data: its declaration with absolute paths, and a digest after its version. */
export type ExternalSolver = Declaration;

const DIGEST_LENGTH = 8;
/** A larger file is a table rather than code, and would slow every start: its size stands for it. */
const MAX_DIGESTED_BYTES = 256 * 2 ** 20;

function allows(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findProgram({ command: [program], env }: ExternalSolver): string | undefined {
  const folders = (env.PATH ?? process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const candidates = isAbsolute(program) ? [program] : folders.map((folder) => resolve(folder, program));
  return candidates.find((path) => allows(path, constants.X_OK));
}

/** Whether this machine has the solver's program. */
export function isInstalled(solver: ExternalSolver): boolean {
  return findProgram(solver) !== undefined;
}

/** The program runs in a folder of its own, so paths that the file gives from its own folder are made absolute. */
function resolveCommand(command: string[], folder: string): string[] {
  const isRelative = (word: string, at: number): boolean => (at === 0 ? word.includes("/") : /^\.\.?\//.test(word));
  return command.map((word, at) => (isRelative(word, at) ? resolve(folder, word) : word));
}

/** Changes when the command or a file that it names does, so that a rebuilt program never passes for the old one. */
function digest(declared: Declaration, resolved: ExternalSolver): string {
  const hash = createHash("sha256").update(JSON.stringify([declared.command, declared.env]));
  for (const path of [findProgram(resolved), ...resolved.command.slice(1).filter(isAbsolute)]) {
    if (path === undefined || !allows(path, constants.R_OK)) continue;
    const { size } = statSync(path);
    hash.update(size > MAX_DIGESTED_BYTES ? String(size) : readFileSync(path));
  }
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

function nameFault({ name, kind }: Declaration, earlier: Declaration[]): string | null {
  const builtIn = findKind(kind)?.solvers;
  if (!builtIn) return `unknown kind "${kind}" (known: ${KINDS.map((known) => known.name).join(", ")})`;
  if (builtIn.some((solver) => solver.name === name)) return `"${name}" is the name of a built-in ${kind} solver`;
  const repeated = earlier.some((other) => other.name === name && other.kind === kind);
  return repeated ? `the ${kind} solver "${name}" is declared twice` : null;
}

function readJson(path: string): unknown {
  const text = [...textSource(readFileSync(path)).chunks()].join("");
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message);
    const line = position ? `line ${text.slice(0, Number(position[1])).split("\n").length}: ` : "";
    throw new Error(`${line}not JSON: ${message}`);
  }
}

function readDeclarations(path: string): Declaration[] {
  const parsed = configuration.safeParse(readJson(path));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path) || "the file"}: ${issue.message}`,
    );
    throw new Error(faults.join("; "));
  }
  const { solvers } = parsed.data;
  for (const [at, solver] of solvers.entries()) {
    const fault = nameFault(solver, solvers.slice(0, at));
    if (fault !== null) throw new Error(`solvers[${at}]: ${fault}`);
  }
  return solvers;
}

/** Reads a solver configuration. Throws an error that names the file, the field and the fault. */
export function loadExternalSolvers(path: string): ExternalSolver[] {
  try {
    return readDeclarations(path).map((declared) => {
      const solver = { ...declared, command: resolveCommand(declared.command, dirname(path)) };
      return { ...solver, version: `${declared.version}+${digest(declared, solver)}` };
    });
  } catch (error) {
    throw new Error(`cannot use the solver configuration ${path}: ${(error as Error).message}`, { cause: error });
  }
}
