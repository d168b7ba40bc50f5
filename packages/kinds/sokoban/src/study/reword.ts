// Turns moves as a language model writes them into LURD. What is not understood stays, so that the checker fails there.
import { directionsAsLetters } from "@solveyard/solver";

const PLAIN = /^[lurd]*$/i;
const ARROWS = "←↑→↓";
/** The number of a list's item, which must not be taken for a run length. */
const ORDINAL = /(?<!\d)(?:step ?)?\d+[.):](?!\d)/gi;
/**
 * Any mark separates, except one that stands for something unknown. The mark after a number stays too, as in "up 2, left":
 * that count is not the next move's, so the answer must fail.
 */
const SEPARATOR = /(\d *[^\p{L}\p{N}(\s])|[^\p{L}\p{N}()←↑↓?\ufffd]/gu;

export function rewordMoves(text: string): string {
  if (PLAIN.test(text)) return text;
  // Among letters, an arrow to the right only separates two moves.
  const lettered = /\p{L}/u.test(text)
    ? directionsAsLetters(text)
    : text.replace(/[←↑→↓]/g, (arrow) => "lurd"[ARROWS.indexOf(arrow)]);
  return lettered.replace(ORDINAL, "").replace(SEPARATOR, "$1");
}
