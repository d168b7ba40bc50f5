// The version of a user's program: what its declaration claims, and a digest of what will really run.
import { createHash, hash } from "node:crypto";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";
import type { ExternalSolver } from "./declaration.ts";

const DIGEST_LENGTH = 8;
const COMMIT_LENGTH = 12;
/** A larger file is a table rather than code, and would slow every start: its size stands for it. */
const MAX_DIGESTED_BYTES = 256 * 2 ** 20;

/** Each command's last digest, and the state of its files at that time. */
const digests = new Map<string, { stamp: string; digest: string }>();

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

/** Whether this machine has the solver's program, or will build it. */
export function isInstalled(solver: ExternalSolver): boolean {
  return solver.source !== undefined || findProgram(solver) !== undefined;
}

/** The change time moves with every write, even where a build tool puts the modification time back. */
function stampOf(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return `${path} ${stats?.ino} ${stats?.size} ${stats?.ctimeNs}`;
}

/** A build may remove the file at any moment, and it then counts as empty. */
function contentOf(path: string): string | Buffer {
  try {
    const { size } = statSync(path);
    return size > MAX_DIGESTED_BYTES ? String(size) : readFileSync(path);
  } catch {
    return "";
  }
}

function digestOfFiles(solver: ExternalSolver): string {
  const named = [findProgram(solver), ...solver.command.slice(1).filter(isAbsolute)];
  const files = named.filter((path): path is string => path !== undefined && allows(path, constants.R_OK));
  const command = JSON.stringify([solver.written.command, solver.env]);
  const stamp = files.map(stampOf).join("\n");
  const known = digests.get(command);
  if (known?.stamp === stamp) return known.digest;
  const hasher = createHash("sha256").update(command);
  for (const path of files) hasher.update(contentOf(path));
  const digest = hasher.digest("hex").slice(0, DIGEST_LENGTH);
  digests.set(command, { stamp, digest });
  return digest;
}

/**
 * The version as of this moment, so that a rebuilt program never passes for the old one. A program from a repository is
 * known by its commit and not by its bytes, which would differ from one worker's build to the next.
 */
export function currentVersion(solver: ExternalSolver): string {
  const { written, env, source, commit } = solver;
  if (!source) return `${written.version}+${digestOfFiles(solver)}`;
  if (!commit) return written.version;
  const digest = hash("sha256", JSON.stringify([written.command, env, source.build])).slice(0, DIGEST_LENGTH);
  return `${written.version}+${commit.slice(0, COMMIT_LENGTH)}.${digest}`;
}
