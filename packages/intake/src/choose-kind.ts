import { Refusal } from "@solveyard/contracts";
import { detectKind, findKind, KINDS, type Kind, type ReadLimits, type TextSource } from "@solveyard/solver";
import type { Source } from "./sources.ts";

const FILES_NAMED = 3;

export interface TextFile extends Source {
  text: TextSource;
}

export function kindNamed(name: string): Kind {
  const kind = findKind(name);
  if (kind) return kind;
  throw new Refusal("invalid", `unknown kind "${name}" (the kinds: ${KINDS.map((known) => known.name).join(", ")})`);
}

export function nameSome(files: readonly Source[]): string {
  const named = files.slice(0, FILES_NAMED).map((file) => file.name);
  return named.join(", ") + (files.length > FILES_NAMED ? ` and ${files.length - FILES_NAMED} more` : "");
}

function holdsPuzzle(kind: Kind, file: TextFile, limits: ReadLimits): boolean {
  const [first] = kind.parse(file.text, limits);
  return first !== undefined;
}

function groupByKind(files: readonly TextFile[]): [Kind, TextFile[]][] {
  const groups = new Map<Kind, TextFile[]>();
  for (const file of files) {
    const kind = detectKind(KINDS, file.text);
    if (!kind) continue;
    if (!groups.has(kind)) groups.set(kind, []);
    groups.get(kind)?.push(file);
  }
  return [...groups];
}

/** The collection's one kind and the files to read as that kind, or null if no file looks like any. */
export function chooseKind(
  files: readonly TextFile[],
  asked: Kind | undefined,
  limits: ReadLimits,
): [Kind, TextFile[]] | null {
  if (asked) return [asked, files.filter((file) => file.required || detectKind([asked], file.text))];
  let groups = groupByKind(files);
  // A stray file may look like a kind and yet hold none of its puzzles, which makes no mix.
  if (groups.length > 1) {
    groups = groups.filter(([kind, group]) => group.some((file) => holdsPuzzle(kind, file, limits)));
  }
  if (groups.length <= 1) return groups[0] ?? null;
  const mix = groups.map(([kind, group]) => `${kind.name} in ${nameSome(group)}`).join("; ");
  throw new Refusal("invalid", `a collection has one kind, but this is a mix: ${mix}`);
}
