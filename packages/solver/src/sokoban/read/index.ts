import { Fit, type Reading, type ReadLimits } from "../../core/kind.ts";
import type { TextSource } from "../../core/text.ts";
import type { Level } from "../level.ts";
import { boardsOf, type WrittenBoard } from "./boards.ts";
import { readBoard } from "./build.ts";
import { isSlc, readSlc } from "./slc.ts";
import { readSok } from "./sok.ts";

const SNIFFED_LENGTH = 64 * 1024;

function startOf(source: TextSource): string {
  let start = "";
  for (const chunk of source.chunks()) {
    start += chunk.slice(0, SNIFFED_LENGTH);
    if (start.length >= SNIFFED_LENGTH) break;
  }
  return start;
}

export function readLevels(source: TextSource, limits: ReadLimits): Iterable<Reading<Level>> {
  return isSlc(startOf(source)) ? readSlc(source, limits.maxXmlDepth) : readSok(source);
}

/**
 * Sliding-block boards also have `#` walls and `.` goals. They always have a `*`, and name their other pieces with
 * letters or digits, which may happen to be Sokoban's.
 */
function fitOf({ lines }: WrittenBoard): Fit {
  const symbols = lines.map(({ text }) => text).join("");
  const valid = readBoard(lines, null).type === "puzzle";
  if (!symbols.includes("*")) return valid ? Fit.certain : /[@+$]/.test(symbols) ? Fit.likely : Fit.possible;
  if (!/[@+$]/.test(symbols)) return Fit.none;
  if (/[^-#@+$*. _\t\d()|]/.test(symbols)) return Fit.possible;
  return valid ? Fit.certain : Fit.likely;
}

export function detectLevels(sample: string): Fit {
  if (isSlc(sample)) return Fit.certain;
  let best: Fit = Fit.none;
  for (const board of boardsOf({ chunks: () => [sample] })) {
    best = Math.max(best, fitOf(board)) as Fit;
    if (best === Fit.certain) break;
  }
  return best;
}
