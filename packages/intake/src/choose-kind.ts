// Settles the one kind of a collection's files. A file is read only where a kind finds evidence of its own notation,
// and one that two kinds could read is refused with both names.

import { Refusal } from "@solveyard/contracts";
import {
  Fit,
  fittingKinds,
  type Kind,
  openingOf,
  type Reading,
  type ReadLimits,
  type ReadSettings,
  type Registry,
} from "@solveyard/solver";
import { headerOf } from "./credits.ts";
import type { DecodedFile } from "./decode.ts";
import { firstItemOf, puzzleTable, readList, textsOfList } from "./puzzle-table.ts";
import type { Source } from "./sources.ts";
import type { Table } from "./table/row.ts";

const FILES_NAMED = 3;
const OPENING_LENGTH = 64 * 1024;

export interface TextFile extends Source, DecodedFile {}

export interface PuzzleFile extends TextFile {
  /** Null for text in a kind's own notation. */
  table: Table | null;
}

export function kindNamed(registry: Registry, name: string): Kind {
  const kind = registry.find(name);
  if (kind) return kind;
  throw new Refusal(
    "invalid",
    `unknown kind "${name}" (the kinds: ${registry.kinds.map((known) => known.name).join(", ")}); load your own with --kinds FILE`,
  );
}

function kindWithNotation(notation: string, kinds: readonly Kind[]): Kind {
  const kind = kinds.find(({ notations }) => notations?.includes(notation));
  if (kind) return kind;
  const known = kinds.flatMap(({ name, notations }) => (notations ? `for ${name}: ${notations.join(", ")}` : []));
  throw new Refusal("invalid", `unknown notation "${notation}" (${known.join("; ") || "this kind has only one"})`);
}

/** The kind that the user names, or else the one that has the user's notation or whose squares the user's symbols name. */
export function askedKind(
  registry: Registry,
  name: string | undefined,
  { notation, symbols }: ReadSettings,
): Kind | undefined {
  let named = name ? kindNamed(registry, name) : undefined;
  if (notation) named = kindWithNotation(notation, named ? [named] : registry.kinds);
  if (!symbols) return named;
  const kind = named ?? registry.kinds.find((known) => known.checkSymbols);
  const fault = kind?.checkSymbols ? kind.checkSymbols(symbols) : `those of ${kind?.name} puzzles cannot be renamed`;
  if (fault !== null) throw new Refusal("invalid", `bad symbols: ${fault}`);
  return kind;
}

export function nameSome(files: readonly Source[]): string {
  const named = files.slice(0, FILES_NAMED).map((file) => file.name);
  return named.join(", ") + (files.length > FILES_NAMED ? ` and ${files.length - FILES_NAMED} more` : "");
}

/** Why a file is not read, if it is in a known format that is no kind's. Another kind's clear evidence outweighs that. */
export function foreignFault(registry: Registry, { name, text }: TextFile): string | null {
  const opening = openingOf(text, OPENING_LENGTH);
  for (const kind of registry.kinds) {
    const format = kind.foreignFormat?.(opening, name);
    if (!format || registry.kinds.some((other) => other !== kind && other.detect(opening) === Fit.certain)) continue;
    return `${name} holds ${format}, a format that is not read as puzzles`;
  }
  return null;
}

export function puzzleFile(registry: Registry, file: TextFile): PuzzleFile {
  const { text } = file;
  const table = puzzleTable(registry.kinds, text);
  if (!table) return { ...file, table: null };
  const { cells, refusal } = firstItemOf(table);
  const isOwnNotation = (kind: Kind): boolean => kind.detect(openingOf(text, OPENING_LENGTH)) === Fit.certain;
  if ((cells || refusal) && registry.kinds.some(isOwnNotation)) return { ...file, table: null };
  if (refusal && file.required) throw new Refusal("too-large", `${file.name}: ${refusal}`);
  return { ...file, table };
}

export function readFile(
  kind: Kind,
  file: PuzzleFile,
  limits: ReadLimits,
  settings: ReadSettings,
): Iterable<Reading<unknown>> {
  if (!file.table) return kind.parse(file.text, limits, settings);
  return readList(kind, file.table, limits, settings, settings.withPassage ? headerOf(file.text) : null);
}

function kindsOf(file: PuzzleFile, kinds: readonly Kind[]): Kind[] {
  return fittingKinds(kinds, file.table ? textsOfList(file.table) : file.text);
}

function holdsPuzzle(kind: Kind, file: PuzzleFile, limits: ReadLimits, symbols?: string): boolean {
  const [first] = kind.parse(file.table ? textsOfList(file.table) : file.text, limits, { symbols });
  return first !== undefined;
}

export function inDoubt(file: Pick<Source, "name">, kinds: readonly Kind[]): Refusal {
  const readings = kinds.map((kind) => `as ${kind.label} (--kind ${kind.name})`).join(" or ");
  const symbols = kinds.some((kind) => kind.checkSymbols) ? "; --symbols names a file's own symbols" : "";
  return new Refusal("invalid", `${file.name} can be read ${readings}: say which${symbols}`);
}

function groupByKind(registry: Registry, files: readonly PuzzleFile[]): [Kind, PuzzleFile[]][] {
  const fitting = files.map((file) => kindsOf(file, registry.kinds));
  const settled = new Set(fitting.filter((kinds) => kinds.length === 1).flat());
  const groups = new Map<Kind, PuzzleFile[]>();
  for (const [at, file] of files.entries()) {
    if (fitting[at].length === 0) continue;
    // The other files of a collection settle a doubt about one of them.
    const kinds = fitting[at].filter((kind) => settled.has(kind));
    if (kinds.length !== 1) throw inDoubt(file, fitting[at]);
    if (!groups.has(kinds[0])) groups.set(kinds[0], []);
    groups.get(kinds[0])?.push(file);
  }
  return [...groups];
}

/** The collection's one kind and the files to read as that kind, or null if no file looks like any. */
export function chooseKind(
  registry: Registry,
  files: readonly PuzzleFile[],
  asked: Kind | undefined,
  limits: ReadLimits,
  symbols: string | undefined,
): [Kind, PuzzleFile[]] | null {
  if (asked) {
    const fits = (file: PuzzleFile): boolean =>
      symbols ? holdsPuzzle(asked, file, limits, symbols) : kindsOf(file, [asked]).length > 0;
    return [asked, files.filter((file) => file.required || fits(file))];
  }
  let groups = groupByKind(registry, files);
  // A stray file may look like a kind and yet hold none of its puzzles, which makes no mix.
  if (groups.length > 1) {
    groups = groups.filter(([kind, group]) => group.some((file) => holdsPuzzle(kind, file, limits)));
  }
  if (groups.length <= 1) return groups[0] ?? null;
  const mix = groups.map(([kind, group]) => `${kind.name} in ${nameSome(group)}`).join("; ");
  throw new Refusal("invalid", `a collection has one kind, but this is a mix: ${mix}`);
}
