// The evidence by which a text is taken for Klotski.
import { Fit, looksLikeXml, type Reading, sourceOf } from "@solveyard/solver";
import { Blocks } from "./blocks.ts";
import { type Board, touchingGroups } from "./board.ts";
import { type Layout, scanBoards } from "./read.ts";
import { type Line, plain } from "./rows.ts";

const BLOCKS_JUDGED = 50;
/** Every Sokoban level has a player or a box among these, or else `p` and `b` and no asterisk. */
const SOKOBAN_SYMBOL = /[@+$]/;

/**
 * One decimal number a line is a list of N-Queens sizes, unless it is five rows of four digits that make a board. Rows
 * with only the digits of piece types count even where they make none, so that a slip in them is reported.
 */
function fitOfDecimals(valid: boolean, texts: string[]): Fit {
  const digits = valid ? /^\d{4}$/ : /^[0-4]{4}$/;
  return texts.length === 5 && texts.every((text) => digits.test(text)) ? Fit.certain : Fit.none;
}

/**
 * Any character may be a piece, so a Sokoban level in other symbols can pass for a walled board. Its boxes then make a
 * target that is scattered, or its walls a piece that reaches every side and could never move.
 */
function isImplausible({ width, height, pieces, target }: Board): boolean {
  const spansBoard = (cells: number[]): boolean =>
    cells[0] < width &&
    cells[cells.length - 1] >= (height - 1) * width &&
    cells.some((cell) => cell % width === 0) &&
    cells.some((cell) => cell % width === width - 1);
  return touchingGroups(pieces[target], width).length > 1 || pieces.some(spansBoard);
}

function fitOfWalled(valid: boolean, texts: string[]): Fit {
  const foreign = texts.some((text) => SOKOBAN_SYMBOL.test(text));
  const prose = texts.some((text) => /\p{L}{2,} \p{L}{2,} \p{L}{2,}/u.test(text) && !text.includes("##"));
  const walls = texts.some((text) => /^[#-]{3,}$/.test(text));
  if (valid && !foreign && walls) return Fit.certain;
  const drawn = texts.every((text) => !text.includes("#") || /^\S*#|#$/.test(text));
  // With no wall to go by, the target, the goal and the pieces' labels must be all that there is.
  const framed = walls || texts.every((text) => /^[\p{L}\d#*. -]*$/u.test(text));
  if (prose) return Fit.none;
  return (valid && framed) || (walls && drawn && !foreign && texts.length > 2) ? Fit.possible : Fit.none;
}

function fitOfBlock(reading: Reading<Board>, layout: Layout, head: Line[]): Fit {
  const valid = reading.type === "puzzle";
  const texts = head.map((line) => plain(line.text).trim());
  if (layout === "walled") return valid && isImplausible(reading.puzzle) ? Fit.none : fitOfWalled(valid, texts);
  const numbers = texts.filter((text) => /^\d+[,;]*$/.test(text));
  if (layout !== "list" && numbers.length === texts.length) return fitOfDecimals(valid, texts);
  if (layout === "code") {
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
  for (const { reading, layout, head } of scanBoards(new Blocks(sourceOf(sample)))) {
    best = Math.max(best, fitOfBlock(reading, layout, head)) as Fit;
    if (best === Fit.certain || ++judged === BLOCKS_JUDGED) break;
  }
  return best;
}
