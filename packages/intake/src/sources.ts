// Finds the files that a path stands for: the file itself, or those of a folder in natural order.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "@solveyard/contracts";

/** A file to read puzzles from. */
export interface Source {
  /** What results call it. */
  name: string;
  path: string;
  /** A file that was asked for by name must hold a puzzle; one found in a folder or archive may be skipped. */
  required: boolean;
  /** The file was Parquet, and `path` has its rows as JSON Lines in UTF-8. */
  fromParquet?: boolean;
}

/** Sorts `level-2` before `level-10`, alike on every machine. */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** What version control, Finder and archivers leave beside people's files. */
export function isLitter(name: string): boolean {
  return (name.startsWith(".") && name !== "." && name !== "..") || name === "__MACOSX";
}

/** zlib has numbers of its own for its errors, which are not the system's. */
function causeOf({ code, errno, message }: NodeJS.ErrnoException): string {
  if (code?.startsWith("Z_")) return code === "Z_BUF_ERROR" ? "it is cut short" : "it is damaged";
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

export function unreadable(name: string, error: unknown): Refusal {
  return new Refusal("invalid", `cannot read ${name}: ${causeOf(error as NodeJS.ErrnoException)}`);
}

function* filesUnder(folder: string, visited: Set<string>): Iterable<Source> {
  const real = realpathSync(folder);
  if (visited.has(real)) return;
  visited.add(real);
  for (const name of readdirSync(folder).sort(compareNames)) {
    if (isLitter(name)) continue;
    const path = join(folder, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) yield* filesUnder(path, visited);
    else if (stats?.isFile()) yield { name: path, path, required: false };
  }
}

/** The file at this path, or every file under this folder. */
export function sourcesAt(path: string): Source[] {
  try {
    return statSync(path).isDirectory() ? [...filesUnder(path, new Set())] : [{ name: path, path, required: true }];
  } catch (error) {
    throw unreadable((error as NodeJS.ErrnoException).path ?? path, error);
  }
}
