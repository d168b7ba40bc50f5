// Settles which files are read, and where the results of each are to go. Nothing here depends on what the files hold.
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Refusal } from "@solveyard/contracts";
import type { Source } from "@solveyard/intake";

const BESIDE = /\.improved\.\w+$/;

/** A path as the user gave it, with the files that it stands for. */
export interface Input {
  path: string;
  sources: Source[];
}

/** One file of output, and the files that it is made from. */
export interface Target {
  /** Null for standard output. */
  path: string | null;
  sources: Source[];
  /** The path is that of its one source. */
  inPlace: boolean;
  /** The path is a file of the folder of outputs, and so has its source's name. */
  mirrors: boolean;
  /** The path lies among the inputs, and is taken for an earlier output. */
  amongInputs: boolean;
}

/** Where results go that have no place in the file at this path. */
export function besideOf(path: string, format: string): string {
  return `${path}.improved.${format}`;
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** The same for all the names and links of one file, and null if there is no such file. */
function identityOf(path: string): string | null {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.dev}:${stats.ino}` : null;
}

function realPathOf(path: string): string {
  const full = resolve(path);
  return existsSync(full) ? realpathSync(full) : join(realPathOf(dirname(full)), basename(full));
}

/** A link to a file counts where the link stands. */
function liesIn(folder: string, path: string): boolean {
  const real = isFolder(path) ? realPathOf(path) : join(realPathOf(dirname(path)), basename(path));
  const way = relative(realPathOf(folder), real);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Drops what was given twice, and the results that stand beside one of the files. */
function withoutRepeats(inputs: readonly Input[]): Input[] {
  const all = new Set(inputs.flatMap(({ sources }) => sources.map(({ path }) => resolve(path))));
  const seen = new Set<string>();
  function isWanted({ path }: Source): boolean {
    const full = resolve(path);
    if (seen.has(full) || (BESIDE.test(full) && all.has(full.replace(BESIDE, "")))) return false;
    seen.add(full);
    return true;
  }
  return inputs.map(({ path, sources }) => ({ path, sources: sources.filter(isWanted) }));
}

function intoFolder(inputs: readonly Input[], folder: string): Target[] {
  const targets = inputs.flatMap(({ path: given, sources }) => {
    const inPlace = given !== "-" && liesIn(folder, given);
    const isTree = isFolder(given);
    const root = isTree && inputs.length === 1 ? given : dirname(resolve(given));
    const holdsOutput = isTree && !inPlace && liesIn(given, folder);
    return sources
      .filter(({ path }) => !(holdsOutput && liesIn(folder, path)))
      .map((source) => {
        const path = inPlace ? source.path : join(folder, relative(root, source.name));
        const isSame = identityOf(path) === identityOf(source.path);
        return { path, sources: [source], inPlace: isSame, mirrors: true, amongInputs: holdsOutput };
      });
  });
  const read = new Map(targets.map(({ sources: [{ path, name }] }) => [identityOf(path), name]));
  const written = new Map<string, string>();
  for (const { path, sources, inPlace } of targets) {
    const other = written.get(resolve(path)) ?? (inPlace ? undefined : read.get(identityOf(path)));
    if (other) throw new Refusal("invalid", `the results of ${sources[0].name} would replace ${other} at ${path}`);
    written.set(resolve(path), `those of ${sources[0].name}`);
  }
  return targets;
}

function intoFile(sources: Source[], path: string): Target {
  const identity = identityOf(path);
  const others = sources.filter((source) => identityOf(source.path) !== identity);
  if (others.length === 0) return { path, sources: [sources[0]], inPlace: true, mirrors: true, amongInputs: false };
  return { path, sources: others, inPlace: false, mirrors: false, amongInputs: others.length < sources.length };
}

/** An output that does not exist yet is a folder if it ends with a slash, or has no extension and is for several files. */
export function layOut(given: readonly Input[], output: string | undefined): Target[] {
  const inputs = withoutRepeats(given);
  const sources = inputs.flatMap((input) => input.sources);
  if (output === undefined) return [{ path: null, sources, inPlace: false, mirrors: false, amongInputs: false }];
  const isForMany = inputs.length > 1 || isFolder(inputs[0].path);
  const wantsFolder = existsSync(output)
    ? isFolder(output)
    : /[/\\]$/.test(output) || (isForMany && !/^\.[a-z]+$/i.test(extname(output)));
  return wantsFolder ? intoFolder(inputs, output) : [intoFile(sources, output)];
}
