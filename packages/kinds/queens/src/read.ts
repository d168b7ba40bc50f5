// The way into the N-Queens readers, and the evidence by which a text is taken for N-Queens.
import {
  Fit,
  looksLikeXml,
  openingOf,
  type Reading,
  type ReadLimits,
  type ReadSettings,
  sourceOf,
  type TextSource,
} from "@solveyard/solver";
import { parseCsplib } from "./formats/csplib.ts";
import { holdsGrid } from "./formats/grids.ts";
import { parseJson } from "./formats/json.ts";
import { type Entry, entriesOf, parseText, readLine, startsLikeEntry } from "./formats/text.ts";
import { parseXml } from "./formats/xml.ts";
import type { Queens } from "./puzzle.ts";

const OPENING_LENGTH = 64 * 1024;
const LINES_JUDGED = 200;
const JSON_START = /^\s*(\[\s*)?\{/;
const LETTING = /^[ \t]*letting\b/im;

const READERS: Record<string, (source: TextSource, limits: ReadLimits) => Iterable<Reading<Queens>>> = {
  sizes: parseText,
  csplib: parseCsplib,
  "optaplanner-json": parseJson,
  "optaplanner-xml": parseXml,
};
export const NOTATIONS = Object.keys(READERS);

function notationOf(opening: string): string {
  if (looksLikeXml(opening)) return "optaplanner-xml";
  if (JSON_START.test(opening)) return "optaplanner-json";
  return LETTING.test(opening) ? "csplib" : "sizes";
}

export function* parseQueens(
  source: TextSource,
  limits: ReadLimits,
  settings: ReadSettings = {},
): Iterable<Reading<Queens>> {
  const notation =
    NOTATIONS.find((name) => name === settings.notation) ?? notationOf(openingOf(source, OPENING_LENGTH));
  for (const reading of READERS[notation](source, limits)) {
    if (reading.type !== "refused") reading.notation = notation;
    yield reading;
  }
}

function fitOfText(sample: string): Fit {
  const entries: Entry[] = [];
  for (const entry of entriesOf(sourceOf(sample))) if (entries.push(entry) === LINES_JUDGED) break;
  if (entries.length === 0 || holdsGrid(entries)) return Fit.none;
  const texts = entries.map(({ text }) => text);
  if (2 * texts.filter(startsLikeEntry).length >= texts.length) return Fit.likely;
  return texts.every((text) => /^[\d\s,.-]+$/.test(text)) ? Fit.possible : Fit.none;
}

export function detectQueens(sample: string): Fit {
  if (looksLikeXml(sample)) return /<[\w.:]{0,200}nqueens[\s>]/i.test(sample) ? Fit.certain : Fit.none;
  if (JSON_START.test(sample)) return /"(queen|column)List"\s*:/.test(sample) ? Fit.certain : Fit.none;
  return /^[ \t]*letting\s+(n|init)\s*(=|be\b)/im.test(sample) ? Fit.certain : fitOfText(sample);
}

export function loadQueens(canonical: string): Queens {
  const read = readLine(canonical.trimEnd());
  if (typeof read === "string") throw new Error(`not a canonical N-Queens puzzle: ${read}`);
  return read.puzzle;
}
