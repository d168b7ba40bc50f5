// The way into the Sokoban readers, and the evidence by which a text is taken for Sokoban.
import {
  Fit,
  openingOf,
  type Reading,
  type ReadLimits,
  type ReadSettings,
  sourceOf,
  type TextSource,
} from "@solveyard/solver";
import type { Level } from "../level.ts";
import { boardsOf, type WrittenBoard } from "./boards.ts";
import { readBoard } from "./build.ts";
import { isSlc, readSlc } from "./slc.ts";
import { readSok } from "./sok.ts";
import { parseSymbols } from "./symbols.ts";

export const NOTATIONS = ["sok", "slc"];

const SNIFFED_LENGTH = 64 * 1024;

export function readLevels(
  source: TextSource,
  limits: ReadLimits,
  settings: ReadSettings = {},
): Iterable<Reading<Level>> {
  const symbols = settings.symbols ? parseSymbols(settings.symbols) : undefined;
  if (typeof symbols === "string") return [{ type: "refused", message: symbols }];
  return (settings.notation ? settings.notation === "slc" : isSlc(openingOf(source, SNIFFED_LENGTH)))
    ? readSlc(source, limits.maxXmlDepth, symbols, settings)
    : readSok(source, symbols, settings);
}

/**
 * Sliding-block boards also have `#` walls and `.` goals. They always have a `*`, and name their other pieces with
 * letters or digits, which may happen to be Sokoban's.
 */
function fitOf({ lines }: WrittenBoard): Fit {
  const symbols = lines.map(({ text }) => text).join("");
  const valid = readBoard(lines, null).type === "puzzle";
  if (!symbols.includes("*")) return valid ? Fit.certain : /[@+$]/.test(symbols) ? Fit.likely : Fit.possible;
  if (!/[@+$]/.test(symbols))
    return (valid && !/\d/.test(symbols)) || hasOtherSymbols(symbols) ? Fit.certain : Fit.none;
  if (/[^-#@+$*. _\t\d()|]/.test(symbols)) return Fit.possible;
  return valid ? Fit.certain : Fit.likely;
}

/**
 * Some programs draw a box as `*` and have a symbol of their own for the player. The board then has as many of `*` as of
 * `.`, and just one more symbol. That could be a sliding piece too, so only the usual ones for a player count.
 */
function hasOtherSymbols(symbols: string): boolean {
  const count = (symbol: string): number => symbols.split(symbol).length;
  return /^[&^PpS]$/.test(symbols.replace(/[#*. ]/g, "")) && count("*") === count(".");
}

export function detectLevels(sample: string): Fit {
  if (isSlc(sample)) return Fit.certain;
  let best: Fit = Fit.none;
  for (const board of boardsOf(sourceOf(sample))) {
    best = Math.max(best, fitOf(board)) as Fit;
    if (best === Fit.certain) break;
  }
  return best;
}
