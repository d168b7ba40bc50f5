// The way into the N-Queens readers, and the evidence by which a text is taken for N-Queens.
import { Fit, type Reading, type ReadLimits } from "../core/reading.ts";
import { openingOf, sourceOf, type TextSource } from "../core/text.ts";
import { looksLikeXml } from "../core/xml.ts";
import { parseCsplib } from "./formats/csplib.ts";
import { parseJson } from "./formats/json.ts";
import { entriesOf, parseText, readLine, startsLikeEntry } from "./formats/text.ts";
import { parseXml } from "./formats/xml.ts";
import type { Queens } from "./puzzle.ts";

const OPENING_LENGTH = 64 * 1024;
const LINES_JUDGED = 200;
const JSON_START = /^\s*(\[\s*)?\{/;
const LETTING = /^[ \t]*letting\b/im;

export function parseQueens(source: TextSource, limits: ReadLimits): Iterable<Reading<Queens>> {
  const opening = openingOf(source, OPENING_LENGTH);
  if (looksLikeXml(opening)) return parseXml(source, limits);
  if (JSON_START.test(opening)) return parseJson(source);
  return LETTING.test(opening) ? parseCsplib(source) : parseText(source, limits);
}

function fitOfText(sample: string): Fit {
  const texts: string[] = [];
  for (const { text } of entriesOf(sourceOf(sample))) if (texts.push(text) === LINES_JUDGED) break;
  if (texts.length === 0) return Fit.none;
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
