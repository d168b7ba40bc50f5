import { Fit, type Reading } from "../core/kind.ts";
import { textSource } from "../core/text.ts";
import { looksLikeXml } from "../core/xml.ts";
import type { Board } from "./board.ts";
import { type Notation, scanBoards } from "./read.ts";
import { type Line, plain } from "./rows.ts";

const BLOCKS_JUDGED = 50;
/** Every Sokoban level has a player or a box among these, or else `p` and `b` and no asterisk. */
const SOKOBAN_SYMBOL = /[@+$]/;

/** One decimal number a line is a list of N-Queens sizes, unless it is five rows of four digits from 0 to 4. */
function fitOfDecimals(texts: string[]): Fit {
  const typeRows = texts.length === 5 && texts.every((text) => /^[0-4]{4}$/.test(text));
  return typeRows ? Fit.certain : Fit.none;
}

function fitOfWalled(valid: boolean, texts: string[]): Fit {
  const foreign = texts.some((text) => SOKOBAN_SYMBOL.test(text));
  const prose = texts.some((text) => /\p{L}{2,} \p{L}{2,} \p{L}{2,}/u.test(text) && !text.includes("##"));
  const walls = texts.some((text) => /^[#-]{3,}$/.test(text));
  if (valid && !foreign && walls) return Fit.certain;
  const drawn = texts.every((text) => !text.includes("#") || /^\S*#|#$/.test(text));
  return (valid && !prose) || (walls && drawn && !foreign && !prose && texts.length > 2) ? Fit.possible : Fit.none;
}

function fitOfBlock(reading: Reading<Board>, notation: Notation, head: Line[]): Fit {
  const valid = reading.type === "puzzle";
  const texts = head.map((line) => plain(line.text).trim());
  if (notation === "walled") return fitOfWalled(valid, texts);
  const numbers = texts.filter((text) => /^\d+[,;]*$/.test(text));
  if (notation !== "list" && numbers.length === texts.length) return fitOfDecimals(texts);
  if (notation === "code") {
    // Short words and numbers are hex by chance, as are `1e6`, `add` and `face`.
    const coded = texts.some((text) => /^(0x)?(?=\w*[a-f])(?=\w*\d)[0-9a-f]{4,9}\b/i.test(text));
    return valid && coded ? Fit.likely : Fit.none;
  }
  if (valid) return Fit.certain;
  // What is left of a damaged spreadsheet. No N-Queens puzzle is four numbers.
  if (texts.filter((text) => /^[\p{L}\d.]([,;\t][\p{L}\d.]){3}$/u.test(text)).length >= 3) return Fit.likely;
  const rows = texts.filter((text) => /^[\p{L}\d.]{4}$|^[[\s]*([\p{L}\d.]{1,2}[\s,\]]*){4}$/u.test(text));
  return rows.length >= 4 && texts.length <= 6 ? Fit.possible : Fit.none;
}

export function detectBoards(sample: string): Fit {
  if (looksLikeXml(sample)) return Fit.none;
  let best: Fit = Fit.none;
  let judged = 0;
  for (const { reading, notation, head } of scanBoards(textSource(sample))) {
    best = Math.max(best, fitOfBlock(reading, notation, head)) as Fit;
    if (best === Fit.certain || ++judged === BLOCKS_JUDGED) break;
  }
  return best;
}
